// Land that is a height for each place, with trees on it. From afar it is drawn as one surface,
// which takes fewer triangles than boxes do, and looks more like hills.
#pragma once

#include <vector>

#include "terrapin/voxel/generator.hpp"
#include "terrapin/voxel/tile.hpp"

namespace terrapin {

/// What a tree, a rock or the like looks like from the side. The shaders know these by number.
enum class Outline : std::uint8_t { round, cone, dome, column };

struct FarTree {
  static constexpr int most_radius_metres = 15;

  int x = 0;  ///< In metres from the tile's corner.
  int z = 0;
  BlockId crown = air;
  Outline outline = Outline::round;
  int height = 0;
  int bare_height = 0;  ///< Of the trunk under the crown.
  float radius = 0;
  bool has_pale_bark = false;
};

/// The corners of a tile's cells, and one more all round, of which only `ground_y` is set.
struct Relief {
  /// In wider cells than this level's, woods are a canopy.
  static constexpr int last_tree_level = 4;

  static constexpr int size = chunk_size + 3;
  /// Each of -1..33.
  static constexpr int index(int x, int z) { return (x + 1) + size * (z + 1); }

  struct Point {
    float ground_y = 0;  ///< Of the surface.
    float canopy_metres = 0;
    float shade = 0;       ///< The share of the ground that trees stand over.
    BlockId top = air;     ///< Of the canopy, if there is one.
    BlockId liquid = air;  ///< Unless air, it stands on the ground up to `liquid_top`.
    std::int16_t liquid_top = 0;
  };

  std::array<Point, size * size> points;
  std::vector<FarTree> trees;
};

/// Any thread may call.
class SmoothLand : public Generator {
 public:
  /// Null for other land.
  static const SmoothLand* of(const Generator& generator) {
    const auto* land = dynamic_cast<const SmoothLand*>(&generator);
    return land != nullptr && land->is_smooth() ? land : nullptr;
  }

  /// Two tiles of one level agree on the points that they share.
  virtual void sample_relief(TilePos tile, Relief& relief) const = 0;
  /// `sample_far`, less what is dear to find and too small for the cells.
  virtual void sample_far_roughly(const FarGrid& grid, std::span<FarSite> sites) const = 0;

 private:
  /// For a generator that stands in for another.
  virtual bool is_smooth() const { return true; }
};

}  // namespace terrapin
