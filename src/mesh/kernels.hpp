// The mesher's two vector phases: comparing cells into bit masks, and shading finished quads.
#pragma once

#include <array>
#include <cstdint>
#include <cstring>

#include "terrapin/mesh/mesher.hpp"

namespace terrapin::meshing {

/// The step along x, y and z in a PaddedChunk.
inline constexpr std::array<int, 3> step{1, PaddedChunk::strides.y, PaddedChunk::strides.z};

/// One bit for each cell of a PaddedChunk, in the same order.
struct CellBits {
  /// At least 57 bits, from a cell on.
  std::uint64_t from(int cell) const {
    std::uint64_t word = 0;
    std::memcpy(&word, &bytes[cell >> 3], sizeof word);
    return word >> (cell & 7);
  }
  std::uint32_t row(int cell) const { return static_cast<std::uint32_t>(from(cell)); }

  std::array<std::uint8_t, PaddedChunk::capacity / 8 + 8> bytes{};
};

struct CellMasks {
  CellBits drawn;    ///< Shapes and cubes. Not set for a table without shapes.
  CellBits visible;  ///< Cubes
  CellBits opaque;
  /// By axis: the next cell holds the same block.
  std::array<CellBits, 3> same_block;
  /// By axis: the next cell shades a face alike. Both are opaque, or both open and equally lit.
  std::array<CellBits, 3> same_shade;
};

/// Sets `drawn`, `visible` and `opaque` for all cells.
void classify(const BlockTable& blocks, const PaddedChunk& cells, CellMasks& masks, Simd simd);

/// Sets `same_block` and `same_shade` for at least the cells from `first` up to `end`.
void compare(const BlockTable& blocks, const PaddedChunk& cells, int first, int end,
             CellMasks& masks, Simd simd);

/// The 3 x 3 cells before the faces of many quads, by `u + 3 * v`, and the shading that they give.
struct ShadeBatch {
  static constexpr int capacity = 128;
  using Lanes = std::array<std::uint16_t, capacity>;

  std::array<Lanes, 9> blocks{};
  std::array<Lanes, 9> light{};
  std::array<Lanes, 4> corner_light{};
  Lanes occlusion{};
};

void shade(const BlockTable& blocks, int count, ShadeBatch& batch, Simd simd);

}  // namespace terrapin::meshing
