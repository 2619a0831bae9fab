// A sea is let into a cavern under it, and watched from inside.
#include "frame_timer.hpp"

namespace terrapin::bench {
namespace {

constexpr int seconds = 30;
constexpr int breach_radius = 24;
constexpr int cavern_radius = 56;
constexpr int cavern_height = 48;

// A cell of sea bed, with nothing but open sea around.
BlockPos find_sea_bed(const Generator& generator) {
  for (int x = 0; x < 100'000; x += 256) {
    std::array<FarSite, 64> sites{};
    generator.sample_far({x - 128, -128, 32, 8}, sites);
    if (std::ranges::all_of(
            sites, [](const FarSite& site) { return site.height < -12 && site.height > -80; })) {
      return {x, std::ranges::min(sites, {}, &FarSite::height).height, 0};
    }
  }
  throw std::runtime_error("there is no sea");
}

Box around(BlockPos middle, int radius, int bottom, int top) {
  return {{middle.x - radius, bottom, middle.z - radius},
          {middle.x + radius, top, middle.z + radius}};
}

}  // namespace

void flood() {
  const auto game = must(game::SinglePlayer::open({.seed = "1"}));
  World& world = world_of(game);
  const BlockPos bed = find_sea_bed(world.generator());
  const int roof = bed.y - 12;
  const Box cavern = around(bed, cavern_radius, roof - cavern_height, roof - 1);
  teleport(game.player(), corner_of({bed.x, roof - 20, bed.z + cavern_radius - 4}));
  turn(game.player(), 0, 0);
  set_flying(game.player(), true);
  game.client->receive();
  must(load_surroundings(*game.client));
  must(world.edit().fill(cavern, air));
  FrameTimer timer(*game.client);

  const double breach_seconds = seconds_for([&] {
    Edit edit = world.edit();
    for_each_cell(around(bed, breach_radius, roof, -2), [&](BlockPos p) {
      if (world.blocks().traits(world.cell_at(p).block).surface != Surface::liquid) {
        must(edit.set(p, air));
      }
    });
  });
  std::int64_t most_waking = 0;
  int busy_frames = 0;
  for (; busy_frames < seconds * FrameTimer::frames_a_second && world.stats().waking > 0;
       ++busy_frames) {
    most_waking = std::max(most_waking, world.stats().waking);
    timer.play({});
  }
  int wet = 0;
  BlockCursor cursor(world);
  for_each_cell(cavern, [&](BlockPos p) {
    wet += world.blocks().traits(cursor.at(p).block).liquid.flowing ? 1 : 0;
  });
  fmt::print(
      "A breach {} m square, dug in {:.0f} ms, let {} cells of water into the cavern in {} s\n",
      2 * breach_radius + 1, 1000 * breach_seconds, wet, busy_frames / FrameTimer::frames_a_second);
  fmt::print(R"({{"benchmark": "flood", {}, "most_cells_waking": {}, "wet_cells": {}}})"
             "\n",
             timer.figures(), most_waking, wet);
}

}  // namespace terrapin::bench
