// Vector kernels for the common PaletteCube: at most 16 values, 16 bytes a row. Two more serve one
// that has outgrown that, and has a byte for each cell.
#pragma once

#include <array>
#include <cstdint>

#include "terrapin/voxel/chunk.hpp"

namespace terrapin::nibbles {

inline constexpr int row_bytes = chunk_size / 2;
inline constexpr int cube_bytes = chunk_cells / 2;
inline constexpr int max_values = 16;

using Palette = std::array<std::uint16_t, max_values>;

/// Returns the number of values found, or 0 if there are too many.
int pack(const DenseCells& cells, Palette& palette, std::uint8_t* indices, Simd simd);

/// Whole rows only; the part's first goes to `out`.
void unpack(const std::uint8_t* indices, const Palette& palette, const Box& part,
            std::uint16_t* out, Strides strides, Simd simd);

/// `chosen` has one bit for each palette entry.
void match(const std::uint8_t* indices, unsigned chosen, const Box& part, RowMasks& out, Simd simd);

/// The same two for bytes. The first takes no more values than this.
inline constexpr std::size_t max_byte_values = 64;
void unpack_bytes(const std::uint8_t* indices, std::span<const std::uint16_t> palette,
                  const Box& part, std::uint16_t* out, Strides strides, Simd simd);
using ByteSet = std::array<std::uint8_t, 256 / 8>;
void match_bytes(const std::uint8_t* indices, const ByteSet& chosen, const Box& part, RowMasks& out,
                 Simd simd);

}  // namespace terrapin::nibbles
