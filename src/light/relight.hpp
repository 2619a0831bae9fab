// Light travels at most 14 cells, so a chunk's light follows from its 26 neighbours and the sky
// heights over them. It never depends on other chunks' light, nor on the order of loading.
#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "terrapin/voxel/block_table.hpp"
#include "terrapin/voxel/light_value.hpp"

namespace terrapin {

/// How far from a changed block, or from a cell that gained or lost the sky, light can change.
inline constexpr int light_reach = max_light - 1;

/// The y of the highest cell that shades, by `x + 32 * z`.
using SkyHeights = std::array<std::int16_t, chunk_area>;

/// `stack` runs from the chunk whose lowest cell is `bottom_y` up to open sky. Where nothing in it
/// shades, the height is `bottom_y - 1`.
SkyHeights find_sky_heights(const BlockTable& blocks, std::span<const Chunk* const> stack,
                            int bottom_y, Simd simd = Simd::best);

struct LightScene {
  int bottom_y = 0;  ///< Of the middle chunk.
  /// No light passes through an absent chunk.
  Neighbourhood chunks;
  /// By `(dx + 1) + 3 * (dz + 1)`. An absent column has no sky.
  std::array<const SkyHeights*, 9> sky{};
};

/// Brings `part` of the middle chunk's light up to date, at a cost that falls with its size, and
/// returns the box of the cells that changed. Both are measured from the chunk's corner.
Box update_light(const BlockTable& blocks, const LightScene& scene, const Box& part,
                 LightField& light, Simd simd = Simd::best);

}  // namespace terrapin
