// A finite block of land whose cut sides show the underground. The same recipe gives the same block
// on every machine. Any thread may call.
#pragma once

#include <optional>

#include "terrapin/gen/generators.hpp"
#include "terrapin/voxel/volume.hpp"

namespace terrapin {

enum class Landscape : std::uint8_t { temperate, alpine, desert, island };

/// What is left unset is chosen by the landscape and the seed. Heights are in cells.
struct DioramaRecipe {
  static constexpr int least_side = 16;
  static constexpr int most_side = 256;
  static constexpr int least_lava_depth = 5;
  static constexpr double least_caves = 0.04;
  static constexpr double most_caves = 0.18;
  static constexpr double most_density = 4;

  std::uint64_t seed = 1;
  BlockPos size{48, 48, 48};
  Landscape landscape = Landscape::temperate;
  std::optional<double> roughness{};  ///< 0..1
  std::optional<int> amplitude{};     ///< From the lowest ground to the highest, slopes permitting.
  std::optional<int> water_level{};   ///< Below the ground there is none.
  std::optional<int> snow_line{};     ///< Above the ground there is none.
  std::optional<int> lava_depth{};    ///< At least this far under the surface, if there is room.
  double trees = 1;                   ///< These two are times the usual.
  double ores = 1;
  double caves = 0.08;  ///< The share of the ground that is dug for them.

  /// It leaves room for trees above and caves below.
  constexpr int most_amplitude() const { return size.y - 8 - std::clamp(size.y / 4, 5, 11); }
};

struct Diorama {
  Volume volume;
  int water_level = -1;  ///< The highest y of water, or -1.
  int snow_line = 0;     ///< The lowest y of snow, or the block's height.
  int lava_level = -1;   ///< The highest y of lava, or -1.
};

/// Fails, naming the limits, on a value outside them.
[[nodiscard]] Result<> check_recipe(const DioramaRecipe& recipe);
/// It needs the roles that the overworld does.
[[nodiscard]] Result<Diorama> make_diorama(const DioramaRecipe& recipe, const BlockRoles& roles);

enum class DioramaRule : std::uint8_t {
  known_blocks,
  gentle_slopes,  ///< No step of over two cells, and no column above all its neighbours.
  soil_layers,    ///< Grass, sand or snow, then soil, then stone; nothing hollow in the first two.
  one_water_level,
  held_water,  ///< No air under or beside it.
  no_puddles,
  snow_above_line,
  bare_snow,  ///< Nothing lies on it.
  rooted_trees,
  whole_crowns,  ///< No tree reaches the block's edge.
  cave_share,    ///< From 2 to 25% of the ground.
  open_caves,    ///< On at least two sides.
  no_thin_rock,
  clustered_ores,  ///< There are some, inside stone, and none alone.
  deep_lava,
  held_lava,  ///< In pockets of several cells, with no air under or beside.
  connected,  ///< By faces, to the bottom.
};

struct BrokenRule {
  DioramaRule rule;
  BlockPos cell{};  ///< The first where it shows.
};

/// Each rule that it breaks, once. Ores and lava need blocks of their own among the roles.
[[nodiscard]] Result<std::vector<BrokenRule>> validate_diorama(const Diorama& diorama,
                                                               const BlockRoles& roles);

}  // namespace terrapin
