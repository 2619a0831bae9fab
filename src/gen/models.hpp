// The shapes of trees, rocks and ruins. Each species has a few, made once and the same in every
// world; where they stand they are also turned and mirrored.
#pragma once

#include <span>
#include <vector>

#include "gen/roles.hpp"

namespace terrapin::gen {

enum class Species : std::uint8_t {
  oak,
  great_oak,
  birch,
  aspen,
  maple,
  cherry,
  pine,
  giant_pine,
  frosted_pine,
  acacia,
  jungle_tree,
  jungle_giant,
  palm,
  willow,
  dead_tree,
  bush,
  jungle_bush,
  cactus,
  red_mushroom,
  glow_mushroom,
  boulder,
  hoodoo,
  serac,
  coral,
  ruin,
  desert_ruin
};
inline constexpr int species_count = static_cast<int>(Species::desert_ruin) + 1;

/// Cells around a foot at 0, 0, 0, which is the cell above the ground.
struct Model {
  static constexpr int max_radius = 9;
  static constexpr Box space{{-max_radius, -5, -max_radius}, {max_radius, 40, max_radius}};
  static constexpr int side = 2 * max_radius + 1;

  struct Run {
    std::int16_t bottom = 0;
    std::int16_t top = 0;
    Role role = Role::none;
    bool soft = false;  ///< Foliage: it gives way to all else.
  };

  /// From the bottom up.
  std::span<const Run> at(int x, int z) const {
    const int column = x + max_radius + side * (z + max_radius);
    return std::span(runs).subspan(starts[column], starts[column + 1] - starts[column]);
  }

  Species species = Species::oak;
  std::vector<Run> runs;
  std::array<std::uint16_t, side * side + 1> starts{};
  int radius = 0;
  int top = 0;
  /// Seen from above: how many columns it covers, their mean top, and what most of them show.
  int area = 0;
  int mean_top = 0;
  Role crown = Role::none;
  int bare_height = 0;  ///< Below the lowest that is off the trunk.
};

/// `choice` may be any number.
const Model& model_of(Species species, std::uint64_t choice);

}  // namespace terrapin::gen
