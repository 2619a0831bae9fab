// The mesher's two vector phases: comparing cells into bit masks, and shading finished quads.
#pragma once

#include <array>
#include <cstdint>
#include <cstring>

#include "mesh/gather.hpp"

namespace terrapin::meshing {

/// The step along x, y and z in a PaddedChunk.
inline constexpr std::array<int, 3> axis_steps{1, PaddedChunk::strides.y, PaddedChunk::strides.z};

/// The step from a cell to the one before its face.
constexpr int step_ahead(Face face) {
  return is_positive(face) ? axis_steps[axis_of(face)] : -axis_steps[axis_of(face)];
}

/// From a place in the PaddedChunk to LocalPos::index(), in sixteen bits so that many go at once.
constexpr std::uint16_t unpadded(std::uint16_t cell) {
  const auto from_first = static_cast<std::uint16_t>(cell - PaddedChunk::index({0, 0, 0}));
  constexpr int padding = PaddedChunk::size - chunk_size;
  return static_cast<std::uint16_t>(from_first - padding * (from_first / axis_steps[2]) -
                                    padding * chunk_size * (from_first / axis_steps[1]));
}
static_assert(unpadded(PaddedChunk::index({31, 30, 29})) == LocalPos{31, 30, 29}.index());

/// One bit for each cell of a PaddedChunk, in the same order, for work on whole words alone.
using CellWords = std::array<std::uint64_t, PaddedChunk::capacity / 64>;

/// The cells that are not padding.
inline constexpr CellWords inside_words = [] {
  CellWords words{};
  for (int row = 0; row < chunk_area; ++row) {
    const int cell = PaddedChunk::index({0, row / chunk_size, row % chunk_size});
    constexpr std::uint64_t whole_row = ~std::uint32_t{0};
    words[cell / 64] |= whole_row << cell % 64;
    words[cell / 64 + 1] |= whole_row >> 1 >> (63 - cell % 64);
  }
  return words;
}();

/// The same, to be read from any cell on.
struct CellBits {
  /// Bytes before and after them, so that whole words can be shifted by a layer.
  static constexpr int margin = 384;

  /// At least 57 bits, from a cell on.
  std::uint64_t from(int cell) const { return load(cell >> 3) >> (cell & 7); }
  std::uint32_t row(int cell) const { return static_cast<std::uint32_t>(from(cell)); }

  /// The 64 bits from cell `64 * index + shift` on.
  template <int shift = 0>
  std::uint64_t word(std::ptrdiff_t index) const {
    const std::ptrdiff_t byte = 8 * index + (shift >> 3);
    if constexpr (shift % 8 == 0) {
      return load(byte);
    }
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
  /// The words that hold those rows. More than a word of padding lies between two layers.
  int first_word() const { return PaddedChunk::index({0, layers.low, 0}) / 64; }
  int end_word() const {
    return PaddedChunk::index({chunk_size - 1, layers.high, chunk_size - 1}) / 64 + 1;
  }

  FacedLayers layers;
  CellBits drawn;    ///< Shapes and cubes.
  CellBits visible;  ///< Cubes
  CellBits opaque;
  /// By axis: the next cell holds the same block, or the same light.
  std::array<CellBits, 3> same_block;
  std::array<CellBits, 3> same_light;
};

/// Sets `drawn`, `visible` and `opaque` around `layers`.
void classify(const BlockTable& blocks, const PaddedChunk& cells, CellMasks& masks, Simd simd);

/// Sets `same_block` and `same_light` for at least the cells from `first` up to `end`.
void compare(const PaddedChunk& cells, int first, int end, CellMasks& masks, Simd simd);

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

  std::array<Lanes, 2> shape{};  ///< The low and the high half of each Quad::shape
  Lanes block{};
  std::array<Quad, capacity> quads{};
};

/// Sets `quads`. Unless `from_rows`, the caller has filled `blocks` and `light` itself.
void shade(const BlockTable& blocks, int count, bool from_rows, ShadeBatch& batch, Simd simd);

}  // namespace terrapin::meshing
