#include "server/creatures/creature_grid.hpp"

#include <algorithm>

namespace terrapin::game {
namespace {

constexpr int grid_shift = 3;  // squares of 8 m
constexpr std::size_t usual_most_creatures = 512;
// More than any creature moves between two rebuilds.
constexpr double drift_metres = 2;

}  // namespace

CreatureGrid::CreatureGrid() {
  entries_.reserve(usual_most_creatures);
  found_.reserve(usual_most_creatures);
}

void CreatureGrid::rebuild(std::span<const Creature> creatures) {
  entries_.clear();
  widest_metres_ = 0;
  for (const Creature& creature : creatures) {
    const BlockPos cell = cell_of(creature.body.position);
    entries_.push_back(
        {cell.z >> grid_shift, cell.x >> grid_shift, static_cast<int>(entries_.size())});
    widest_metres_ = std::max(widest_metres_, creature.body.width_metres);
  }
  std::ranges::sort(entries_, std::less());
}

std::span<const int> CreatureGrid::near(const glm::dvec3& point, double metres) const {
  const double reach = metres + widest_metres_ + drift_metres;
  const BlockPos low = cell_of(point - reach);
  const BlockPos high = cell_of(point + reach);
  found_.clear();
  for (int z = low.z >> grid_shift; z <= high.z >> grid_shift; ++z) {
    for (auto entry =
             std::ranges::lower_bound(entries_, Entry{z, low.x >> grid_shift}, std::less());
         entry != entries_.end() && entry->z == z && entry->x <= high.x >> grid_shift; ++entry) {
      found_.push_back(entry->index);
    }
  }
  std::ranges::sort(found_);
  return found_;
}

}  // namespace terrapin::game
