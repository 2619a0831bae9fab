#include <algorithm>
#include <bit>

#include "light/relight.hpp"

namespace terrapin {

SkyHeights find_sky_heights(const BlockTable& blocks, std::span<const Chunk* const> stack,
                            int bottom_y, Simd simd) {
  const auto shades = [&](BlockId block) { return blocks.stops_sky(block); };
  SkyHeights heights;
  heights.fill(static_cast<std::int16_t>(bottom_y - 1));
  std::array<std::uint32_t, chunk_size> open{};
  open.fill(~0U);
  int open_count = chunk_area;

  for (int layer = static_cast<int>(stack.size()) - 1; layer >= 0 && open_count > 0; --layer) {
    if (std::ranges::none_of(stack[layer]->palette(), shades)) {
      continue;
    }
    RowMasks shading;
    stack[layer]->match(whole_chunk, shades, shading, simd);
    for (int row = chunk_area - 1; row >= 0; --row) {
      const int z = row % chunk_size;
      const auto y = static_cast<std::int16_t>(bottom_y + layer * chunk_size + row / chunk_size);
      for (std::uint32_t found = shading[row] & open[z]; found != 0; found &= found - 1) {
        heights[std::countr_zero(found) + chunk_size * z] = y;
        --open_count;
      }
      open[z] &= ~shading[row];
    }
  }
  return heights;
}

}  // namespace terrapin
