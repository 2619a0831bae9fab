// Where a world's edits live while their chunks come and go. WorldFile is the engine's own.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "terrapin/base/result.hpp"
#include "terrapin/voxel/chunk.hpp"

namespace terrapin {

/// In a cube of edits: the cell is as it was generated. Placed air is an edit like any other.
inline constexpr std::uint16_t unedited = 0xFFFF;

/// All the edits ever made to one chunk.
struct ChunkEdits {
  ChunkPos pos;
  std::shared_ptr<const PaletteCube> cells;  ///< BlockId or `unedited`.
};

class EditStore {
 public:
  virtual ~EditStore() = default;

  /// Sees every `write` that has returned. Workers call it concurrently.
  virtual Result<std::vector<ChunkEdits>> read(ColumnPos column) const = 0;

  /// One transaction, which replaces these chunks' edits. The world's owner calls it, so it should
  /// not wait for a disk.
  virtual void write(std::span<const ChunkEdits> chunks) = 0;
};

}  // namespace terrapin
