// Spreads one channel of light through bit masks, 64 cells at a time.
//
// The cells lit to level L or more are those lit to L + 1, the sources of level L, and the
// neighbours of brighter cells that can pay to enter. So a flood is 14 dilations, each over a
// window one cell smaller than the last, and only in the layers next to those that the last one
// changed.
#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "light/relight.hpp"

namespace terrapin::lighting {

/// One bit for each cell of a chunk and of 16 cells around it: bit x + 16 of a row.
struct Window {
  static constexpr int margin = 16;
  static constexpr int size = chunk_size + 2 * margin;
  static constexpr int row(int y, int z) { return (z + margin) + size * (y + margin); }

  /// Calls `visit(first row, end row)` for each layer of a box.
  template <class Visit>
  static void for_each_span(const Box& box, Visit visit) {
    for (int y = box.min.y; y <= box.max.y; ++y) {
      visit(row(y, box.min.z), row(y, box.max.z) + 1);
    }
  }

  std::array<std::uint64_t, size * size> rows;
};

struct Source {
  const Window* cells;
  int level;
};

/// By axis: the cells from which light cannot cross into the next, nor back.
using Borders = std::array<Window, 3>;

/// Where light can go. What there is none of is null.
struct Media {
  std::array<const Window*, max_dimming + 1> by_dimming{};
  const Borders* shut = nullptr;
};

/// The four bits of a channel's level, lowest first, for each cell of the chunk, as in RowMasks.
/// The spare rows keep the planes from all falling on the same few lines of the processor's cache.
using LevelPlanes = std::array<std::array<std::uint32_t, chunk_area + 48>, 4>;

/// The windows must be right within `light_reach` of `part`. Sets only the rows of `part`.
void flood(const Media& media, std::span<const Source> sources, const Box& part, LevelPlanes& out,
           Simd simd);

}  // namespace terrapin::lighting
