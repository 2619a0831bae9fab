// What each biome is covered with, and which climate has which.
#pragma once

#include <string_view>

#include "gen/models.hpp"

namespace terrapin::gen {

enum class Biome : std::uint8_t {
  plains,
  meadow,
  forest,
  birch_wood,
  autumn_wood,
  cherry_grove,
  taiga,
  tundra,
  snowy_taiga,
  glacier,
  mountains,
  snowy_peaks,
  desert,
  badlands,
  savanna,
  jungle,
  swamp,
  mushroom_fields,
  beach,
  palm_beach,
  stony_shore,
  river,
  lake,
  ocean,
  reef,
  frozen_ocean
};
inline constexpr int biome_count = static_cast<int>(Biome::frozen_ocean) + 1;

struct Cover {
  struct Share {
    Species species = Species::oak;
    int weight = 0;
  };

  std::string_view name;
  Role top = Role::none;
  Role patch = Role::none;  ///< In place of `top`, where the patch noise is above `patch_from`.
  float patch_from = 0;
  Role under = Role::none;
  float density = 0;  ///< The chance of a tree or the like, where one could stand.
  std::array<Share, 4> flora{};

  /// `chance` is in [0, 1).
  Species pick(float chance) const;
};

const Cover& cover_of(Biome biome);

/// The small plant on a ground, if any. `lushness` is about +-1, and `bed` likewise chooses the
/// flower; `chance` is in [0, 1).
Role undergrowth(Biome biome, Role ground, float lushness, float bed, float chance);

/// Of dry land below the tree line. `heat` is the warmth at its height.
Biome biome_of_climate(float heat, float moisture, float variety);

}  // namespace terrapin::gen
