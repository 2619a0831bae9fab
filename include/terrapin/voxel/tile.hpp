// Squares of land at each level of detail.
#pragma once

#include "terrapin/voxel/coords.hpp"

namespace terrapin {

inline constexpr int max_level = 11;

/// 32 x 32 cells, each 2^level metres across, and as tall as the world. Level 0 is a column of
/// chunks, and each tile above that has four children.
struct TilePos {
  int level = 0;
  int x = 0;
  int z = 0;

  static constexpr TilePos holding(BlockPos p, int level) {
    return {level, p.x >> (chunk_shift + level), p.z >> (chunk_shift + level)};
  }

  constexpr int cell_metres() const { return 1 << level; }
  constexpr int metres() const { return chunk_size << level; }
  /// Its north-west corner, at y = 0.
  constexpr BlockPos origin() const { return {x * metres(), 0, z * metres()}; }
  constexpr TilePos parent() const { return {level + 1, x >> 1, z >> 1}; }
  /// Bit 0 of `index` chooses the east half, and bit 1 the south.
  constexpr TilePos child(int index) const {
    return {level - 1, 2 * x + (index & 1), 2 * z + (index >> 1)};
  }
  constexpr TilePos beside(Face side) const {
    return {level, x + normal_of(side).x, z + normal_of(side).z};
  }

  friend constexpr std::strong_ordering operator<=>(TilePos, TilePos) = default;
};

inline constexpr std::array side_faces{Face::east, Face::south, Face::west, Face::north};

}  // namespace terrapin
