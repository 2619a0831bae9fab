#include "server/loader.hpp"

#include <fmt/format.h>
#include "rules/land.hpp"

namespace terrapin::game {
namespace {

// An area may cover 64 x 64 columns, and this touches no more however it lies.
constexpr int area_side_cells = 63 * chunk_size;

Result<> check_chunk_count(const Box& box) {
  const ChunkPos low = chunk_of(box.min);
  const ChunkPos high = chunk_of(box.max);
  const std::int64_t chunks =
      std::int64_t{high.x - low.x + 1} * (high.z - low.z + 1) * (high.y - low.y + 1);
  return box.empty() || chunks <= Loader::most_chunks
             ? Result<>()
             : fail(ErrorKind::too_large,
                    fmt::format(
                        "the box from {} to {} touches {} chunks; at most {} can be loaded at once",
                        to_string(box.min), to_string(box.max), chunks, Loader::most_chunks));
}

}  // namespace

Loader::~Loader() {
  for (const auto& [level, area] : held_) {
    level->world().release_area(area);
  }
}

void Loader::hold(Level& level, const Box& box) {
  for (int z = box.min.z; z <= box.max.z; z += area_side_cells) {
    for (int x = box.min.x; x <= box.max.x; x += area_side_cells) {
      const Box part = box & Box{{x, box.min.y, z},
                                 {x + area_side_cells - 1, box.max.y, z + area_side_cells - 1}};
      held_.push_back({level.shared_from_this(),
                       must(level.world().hold_area({.box = part, .simulated = false}))});
    }
  }
}

Result<> Loader::load(Level& level, std::span<const Box> boxes) {
  World& world = level.world();
  for (const Box& box : boxes) {
    if (Result<> allowed = check_chunk_count(box & world.limits()); !allowed) {
      return allowed;
    }
  }
  if (waits_ && !std::exchange(has_loaded_, true) && !boxes.empty() &&
      is_crowded(world, boxes.front())) {
    world.trim();
  }
  Result<> loaded;
  for (const Box& box : boxes) {
    const Box inside = box & world.limits();
    if (waits_) {
      loaded = loaded.and_then([&] { return world.load(inside, Readiness::blocks); });
    } else if (!world.is_ready(inside, Readiness::blocks)) {
      hold(level, inside);
    }
  }
  return lacks_land() ? fail(ErrorKind::not_loaded, "that land is still loading") : loaded;
}

LoadLand Loader::in(Level& level) {
  return [this, &level](const Box& box) { return load(level, box); };
}

bool Loader::check_arrival() {
  while (lacks_land() &&
         held_[ready_count_].level->world().is_area_ready(held_[ready_count_].area)) {
    ++ready_count_;
  }
  return !lacks_land();
}

void Loader::start_waiting() {
  waits_ = has_loaded_ = true;
  ready_count_ = held_.size();
}

}  // namespace terrapin::game
