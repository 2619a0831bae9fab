// What rays and bodies need to know about a world. World implements it; so can your own storage.
// The functions that take one only read it, so any thread may call them while nobody writes.
#pragma once

#include <cstdint>

#include "terrapin/base/result.hpp"
#include "terrapin/voxel/block_table.hpp"
#include "terrapin/voxel/chunk.hpp"

namespace terrapin {

class BlockQuery {
 public:
  virtual ~BlockQuery() = default;

  virtual const BlockTable& blocks() const = 0;
  /// Every cell of the world.
  virtual Box limits() const = 0;
  /// Null if it is not loaded. Valid until the world next changes.
  virtual const Chunk* chunk_at(ChunkPos pos) const = 0;
};

/// Absent is not air: "not loaded" and "not in the world" are answers of their own.
enum class Presence : std::uint8_t { loaded, unloaded, outside };

struct Cell {
  Presence presence = Presence::unloaded;
  BlockId block = air;  ///< Air unless loaded.
};

/// Reads nearby cells, with one virtual call a chunk. It borrows the world; discard it when that
/// changes.
class BlockCursor {
 public:
  explicit BlockCursor(const BlockQuery& world) : world_(world), limits_(world.limits()) {}

  const BlockTable& blocks() const { return world_.blocks(); }

  Cell at(BlockPos pos) {
    if (!limits_.contains(pos)) {
      return {Presence::outside};
    }
    if (chunk_ == nullptr || chunk_of(pos) != chunk_pos_) {
      chunk_pos_ = chunk_of(pos);
      chunk_ = world_.chunk_at(chunk_pos_);
    }
    return chunk_ == nullptr ? Cell{} : Cell{Presence::loaded, chunk_->get(local_of(pos))};
  }

  /// What bodies, rays and the outline meet in a cell: the whole of it, unless its block has a
  /// shape.
  Parts parts_at(BlockPos pos);

 private:
  const BlockQuery& world_;
  Box limits_;
  ChunkPos chunk_pos_;
  const Chunk* chunk_ = nullptr;
};

/// Fails, naming the cell and the limits, if any of the box is outside them.
[[nodiscard]] Result<> check_inside(const Box& limits, const Box& box);

}  // namespace terrapin
