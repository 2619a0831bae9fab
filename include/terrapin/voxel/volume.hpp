// A dense box of cells: a diorama, a build from a file, a part of a world. A plain value.
#pragma once

#include <vector>

#include "terrapin/voxel/block_query.hpp"

namespace terrapin {

struct Volume {
  /// When it is written to a world, such a cell leaves what is there.
  static constexpr BlockId untouched = 0xFFFF;
  static constexpr std::int64_t most_cells = std::int64_t{1} << 28;

  Volume() = default;
  /// Of a size that `check_size` allows.
  explicit Volume(BlockPos cells_a_side, BlockId everywhere = air)
      : size(cells_a_side), cells(static_cast<std::size_t>(size.x) * size.y * size.z, everywhere) {}

  /// Fails, naming the limit, if a side is negative or there are too many cells.
  [[nodiscard]] static Result<> check_size(std::int64_t x, std::int64_t y, std::int64_t z);
  /// Fails unless all of the box is loaded.
  [[nodiscard]] static Result<Volume> read(const BlockQuery& world, const Box& box);

  Box box() const { return {{0, 0, 0}, size - BlockPos{1, 1, 1}}; }
  std::size_t index(BlockPos p) const {
    return p.x + size.x * (p.z + static_cast<std::size_t>(size.z) * p.y);
  }
  BlockId& operator[](BlockPos p) { return cells[index(p)]; }
  BlockId operator[](BlockPos p) const { return cells[index(p)]; }

  // These three throw std::invalid_argument if its size and its cells disagree.

  /// The smallest box that holds all but air.
  Box tight_box() const;
  /// A part of `box()`.
  Volume cut(const Box& part) const;
  /// By a quarter, clockwise as seen from above. Blocks keep their states.
  Volume turned() const;

  friend bool operator==(const Volume&, const Volume&) = default;

  BlockPos size{};
  std::vector<BlockId> cells{};  ///< x runs fastest, then z, then y.
};

/// How many cells a box has along each axis.
constexpr BlockPos size_of(const Box& box) {
  return box.empty() ? BlockPos{} : box.max - box.min + BlockPos{1, 1, 1};
}

}  // namespace terrapin
