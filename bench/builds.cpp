// Dioramas, and large fills.
#include <unistd.h>

#include "bench.hpp"
#include "kept_meshes.hpp"
#include "rules/building/brushes.hpp"
#include "single_player.hpp"
#include "terrapin/gen/diorama.hpp"

namespace terrapin::bench {

void diorama() {
  const Content content = must(Content::load());
  std::vector<double> times;
  times.reserve(1000);
  for (std::uint64_t seed = 0; seed < 1000; ++seed) {
    times.push_back(1000 * seconds_for([&] { must(make_diorama({seed}, content.roles)); }));
  }
  const double largest = 1000 * seconds_for([&] {
                           must(make_diorama({1, {256, 256, 256}}, content.roles));
                         });
  fmt::print("The default diorama, over {} seeds, and one of 256 cells a side\n", times.size());
  fmt::print(
      R"({{"benchmark": "diorama", "median_ms": {:.2f}, "p99_ms": {:.2f}, "largest_ms": {:.0f}}})"
      "\n",
      percentile(times, 0.5), percentile(times, 0.99), largest);
}

namespace {

// Strokes of each kind in turn, on a walk around the player. Each is timed until it shows.
std::vector<double> time_brush(const game::SinglePlayer& game) {
  constexpr int radius = 16;
  World& world = world_of(game);
  std::vector<double> times;
  for (int stroke = 0; stroke < 48; ++stroke) {
    BlockPos cell = game.player().feet() +
                    cell_of(glm::dvec3(std::cos(stroke * 0.4), 0, std::sin(stroke * 0.4)) * 40.0);
    for (cell.y += 48; !game.client->content().is_ground[world.cell_at(cell).block];) {
      --cell.y;
    }
    const game::actions::RunCommand command{{"brush", std::string(game::brush_names[stroke % 4]),
                                             std::to_string(cell.x), std::to_string(cell.y),
                                             std::to_string(cell.z), std::to_string(radius)}};
    times.push_back(1000 * seconds_for([&] {
                      must(game.client->ask(game::Request{command}));
                      must(world.settle());
                    }));
  }
  return times;
}

}  // namespace

void fill() {
  const std::filesystem::path path =
      std::filesystem::temp_directory_path() / fmt::format("terrapin-fill-{}", getpid());
  std::vector<double> times;
  std::vector<double> brush_times;
  double longest_stall = 0;
  for (const char* seed : {"1", "2", "3"}) {
    const auto game = must(game::SinglePlayer::open({.world = path, .seed = seed}));
    World& world = world_of(game);
    world.set_mesh_sink(std::make_shared<KeptMeshes>());
    look_out(*game.client, 16.0 / 9);
    must(world.settle());
    std::ranges::copy(time_brush(game), std::back_inserter(brush_times));
    const BlockPos corner = cell_of(game.player().body.position) + BlockPos{5, -30, -50};
    const Box box{corner, corner + BlockPos{99, 99, 99}};
    for (const char* name : {"bricks", "air", "lantern", "glass"}) {
      // What a frame would wait for: the fill itself, and each update until the view is whole.
      const auto stall = [&](auto work) {
        longest_stall = std::max(longest_stall, 1000 * seconds_for(work));
      };
      times.push_back(
          1000 * seconds_for([&] {
            const game::actions::Fill action{box, must(game.client->content().find_item(name))};
            stall([&] { must(game.client->ask(game::Request{action})); });
            do {
              stall([&] { must(world.update(std::chrono::milliseconds(3))); });
              usleep(1000);
            } while (world.stats().pending > 0);
            must(world.load(box));
            must(game.client->save());
          }));
    }
    std::filesystem::remove(path);
  }
  fmt::print(
      "A million blocks filled, lit, meshed and saved, {} times; and {} brush strokes of radius "
      "16\n",
      times.size(), brush_times.size());
  fmt::print(
      R"({{"benchmark": "fill", "median_ms": {:.0f}, "worst_ms": {:.0f}, "longest_stall_ms": {:.0f}, )"
      R"("brush_ms": {:.1f}, "brush_p95_ms": {:.1f}}})"
      "\n",
      percentile(times, 0.5), percentile(times, 1), longest_stall, percentile(brush_times, 0.5),
      percentile(brush_times, 0.95));
}

}  // namespace terrapin::bench
