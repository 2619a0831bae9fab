// Where a world's edits live while their chunks come and go. WorldFile is the engine's own.
#pragma once

#include <span>
#include <vector>

#include "terrapin/base/result.hpp"
#include "terrapin/store/edit_summary.hpp"

namespace terrapin {

class EditStore {
 public:
  virtual ~EditStore() = default;

  /// Sees every `write` that has returned. Workers call it concurrently.
  virtual Result<std::vector<ChunkEdits>> read(ColumnPos column) const = 0;

  /// The same, for far tiles and maps. A store that keeps no summaries shows no edits from afar.
  virtual Result<EditSummary> summarize(TilePos /*tile*/) const { return {}; }

  /// One transaction, which replaces the given parts of these chunks. The world's owner calls it,
  /// so it should not wait for a disk.
  virtual void write(std::span<const ChunkEdits> chunks) = 0;
};

}  // namespace terrapin
