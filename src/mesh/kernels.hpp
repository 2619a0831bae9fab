// The mesher's two vector phases: comparing cells into bit masks, and shading finished quads.
#pragma once

#include <array>
#include <cstdint>
#include <cstring>

#include "mesh/gather.hpp"

namespace terrapin::meshing {

/// The step along x, y and z in a PaddedChunk.
inline constexpr std::array<int, 3> axis_steps{1, PaddedChunk::strides.y, PaddedChunk::strides.z};

/// One bit for each cell of a PaddedChunk, in the same order.
struct CellBits {
  /// Bytes before and after them, so that whole words can be shifted by a layer.
  static constexpr int margin = 320;

  /// At least 57 bits, from a cell on.
  std::uint64_t from(int cell) const { return load(cell >> 3) >> (cell & 7); }
  std::uint32_t row(int cell) const { return static_cast<std::uint32_t>(from(cell)); }

  /// The 64 bits from cell `64 * index + shift` on.
  template <int shift = 0>
  std::uint64_t word(std::ptrdiff_t index) const {
    const std::ptrdiff_t byte = 8 * index + (shift >> 3);
    return load(byte) >> (shift & 7) | load(byte + 1) << (8 - (shift & 7));
  }
  void set_word(std::ptrdiff_t index, std::uint64_t bits) {
    std::memcpy(&bytes[margin + 8 * index], &bits, sizeof bits);
  }
  std::uint8_t* byte_of(int cell) { return &bytes[margin + (cell >> 3)]; }

  std::uint64_t load(std::ptrdiff_t byte) const {
    std::uint64_t bits = 0;
    std::memcpy(&bits, &bytes[margin + byte], sizeof bits);
    return bits;
  }

  alignas(64) std::array<std::uint8_t, PaddedChunk::capacity / 8 + 2 * margin> bytes{};
};

struct CellMasks {
  /// The chunk's rows, `z + 32 * y`, that may have faces, and the padded cells around those. No
  /// other bits mean anything.
  int first_row() const { return layers.low * chunk_size; }
  int end_row() const { return (layers.high + 1) * chunk_size; }
  int first_cell() const { return PaddedChunk::index({-1, layers.low - 1, -1}); }
  int end_cell() const { return PaddedChunk::index({-1, layers.high + 2, -1}); }

  FacedLayers layers;
  CellBits drawn;    ///< Shapes and cubes. Not set for a table without shapes.
  CellBits visible;  ///< Cubes
  CellBits opaque;
  /// By axis: the next cell holds the same block.
  std::array<CellBits, 3> same_block;
  /// By axis: the next cell shades a face alike. Both are opaque, or both open and equally lit.
  std::array<CellBits, 3> same_shade;
};

/// Sets `drawn`, `visible` and `opaque` around `layers`.
void classify(const BlockTable& blocks, const PaddedChunk& cells, CellMasks& masks, Simd simd);

/// Sets `same_block` and `same_shade` for at least the cells from `first` up to `end`.
void compare(const BlockTable& blocks, const PaddedChunk& cells, int first, int end,
             CellMasks& masks, Simd simd);

/// The 3 x 3 cells before the faces of many quads, by `u + 3 * v`, and the shading that they give.
struct ShadeBatch {
  static constexpr int capacity = 128;
  using Lanes = std::array<std::uint16_t, capacity>;

  /// For each v, the three cells along u of each quad, and one more that is not read.
  using Threes = std::array<std::array<std::array<std::uint16_t, 4>, capacity>, 3>;

  Threes block_rows{};
  Threes light_rows{};
  std::array<Lanes, 9> blocks{};  ///< Filled from those
  std::array<Lanes, 9> light{};
  std::array<Lanes, 4> corner_light{};
  Lanes occlusion{};
};

/// Unless `from_rows`, the caller has filled `blocks` and `light` itself.
void shade(const BlockTable& blocks, int count, bool from_rows, ShadeBatch& batch, Simd simd);

}  // namespace terrapin::meshing
