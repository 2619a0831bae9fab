// 32 x 32 x 32 values of 16 bits, kept as indices of 4, 8 or 16 bits into a palette. A cube of one
// value allocates nothing. Blocks, light and edits are all kept this way.
//
// A plain value: many threads may read one that nobody writes.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "terrapin/base/simd.hpp"
#include "terrapin/voxel/coords.hpp"

namespace terrapin {

/// A chunk's values, unpacked, by LocalPos::index().
using DenseCells = std::array<std::uint16_t, chunk_cells>;

/// One bit a cell: bit x of row `z + 32 * y`.
using RowMasks = std::array<std::uint32_t, chunk_area>;

/// The distances between neighbours along z and y in a caller's array; along x it is 1.
struct Strides {
  int z = chunk_size;
  int y = chunk_area;
};

class PaletteCube {
 public:
  explicit PaletteCube(std::uint16_t everywhere = 0) : uniform_(everywhere) {}
  explicit PaletteCube(const DenseCells& cells, Simd simd = Simd::best);

  std::uint16_t get(LocalPos p) const {
    return is_uniform() ? uniform_ : palette_[index_at(p.index())];
  }
  void set(LocalPos p, std::uint16_t value);

  bool is_uniform() const { return bits_ == 0; }
  /// Every value that it holds; after `set`, perhaps some that it no longer does.
  std::span<const std::uint16_t> palette() const {
    return is_uniform() ? std::span(&uniform_, 1) : std::span(palette_);
  }
  std::size_t heap_bytes() const { return indices_.capacity() + 2 * palette_.capacity(); }

  /// Unpacks a part of `whole_chunk`; its lowest corner goes to `out[0]`.
  void read(const Box& part, std::span<std::uint16_t> out, Strides strides,
            Simd simd = Simd::best) const;
  void read(DenseCells& out, Simd simd = Simd::best) const { read(whole_chunk, out, {}, simd); }

  /// Marks the cells whose value passes `test`, in the rows that `part` touches.
  template <class Test>
  void match(const Box& part, Test test, RowMasks& out, Simd simd = Simd::best) const {
    match_rows(
        part,
        [](const void* context, std::uint16_t value) -> bool {
          return (*static_cast<const Test*>(context))(value);
        },
        &test, out, simd);
  }

 private:
  using ValueTest = bool (*)(const void* context, std::uint16_t value);

  // At 4 bits, byte i of a row holds its cells i and i + 16, so a row unpacks without a shuffle.
  static int nibble_byte(int cell) { return (cell >> 5 << 4) | (cell & 15); }
  static int nibble_shift(int cell) { return (cell & 16) >> 2; }
  int index_at(int cell) const {
    if (bits_ == 4) {
      return (indices_[nibble_byte(cell)] >> nibble_shift(cell)) & 15;
    }
    return bits_ == 8 ? indices_[cell] : indices_[2 * cell] | indices_[2 * cell + 1] << 8;
  }
  void set_index(int cell, int index);
  void pack_wide(const DenseCells& cells);
  void match_rows(const Box& part, ValueTest test, const void* context, RowMasks& out,
                  Simd simd) const;

  std::vector<std::uint16_t> palette_;
  std::vector<std::uint8_t> indices_;
  std::uint16_t uniform_ = 0;
  std::uint8_t bits_ = 0;
};

/// A cube of BlockId.
using Chunk = PaletteCube;

/// A cube and the 26 around it, borrowed; null where one is absent.
struct Neighbourhood {
  std::array<const PaletteCube*, 27> cubes{};

  /// The offsets of all 27, for `for_each_cell`.
  static constexpr Box offsets{{-1, -1, -1}, {1, 1, 1}};
  static constexpr int slot(BlockPos offset) {
    return (offset.x + 1) + 3 * (offset.z + 1) + 9 * (offset.y + 1);
  }

  const PaletteCube*& operator[](BlockPos offset) { return cubes[slot(offset)]; }
  const PaletteCube* operator[](BlockPos offset) const { return cubes[slot(offset)]; }
};

}  // namespace terrapin
