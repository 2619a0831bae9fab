// The one index buffer that all terrain shares.
#pragma once

#include <cstdint>
#include <vector>

#include "mesh/smooth_mesh.hpp"

namespace terrapin::render::indices {

/// The most that one draw may hold, so that indices fit 16 bits.
inline constexpr std::uint32_t max_quads = 1 << 14;

/// After six for each quad comes a surface's grid of points, row by row.
inline constexpr std::uint32_t first_of_grid = 6 * max_quads;
inline constexpr std::uint32_t grid_cells = smooth::points_across - 1;

/// Then the same with cells twice as wide. It keeps every point on its edge, and so opens no crack.
inline constexpr std::uint32_t first_of_coarse_grid = first_of_grid + 6 * grid_cells * grid_cells;
inline constexpr std::uint32_t coarse_grid_triangles = grid_cells * grid_cells / 2 + 2 * grid_cells;

std::vector<std::uint16_t> list_all();

}  // namespace terrapin::render::indices
