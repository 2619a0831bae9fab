// Where a world's edits live while their chunks come and go. WorldFile is the engine's own.
#pragma once

#include <span>
#include <vector>

#include "terrapin/base/result.hpp"
#include "terrapin/store/edit_summary.hpp"

namespace terrapin {

/// Gives `stored` the parts that `written` has.
inline void merge(ChunkEdits& stored, const ChunkEdits& written) {
  stored = {written.pos, written.cells ? written.cells : stored.cells,
            written.entities ? written.entities : stored.entities,
            written.work ? written.work : stored.work};
}

class EditStore {
 public:
  virtual ~EditStore() = default;

  /// Sees every `write` that has returned. Workers call it concurrently.
  virtual Result<std::vector<ChunkEdits>> read(ColumnPos column) const = 0;

  /// The same, for far tiles and maps. A store that keeps no summaries shows no edits from afar.
  virtual Result<EditSummary> summarize(TilePos /*tile*/) const { return {}; }

  /// One transaction. A part that is null has not changed, so `merge` each chunk into what you
  /// hold.
  /// The world's owner calls it, so it should not wait for a disk. It must not throw.
  virtual void write(std::span<const ChunkEdits> chunks) = 0;

  /// The table that its ids belong to, if it has one. A world with another is refused.
  virtual const BlockTable* blocks() const { return nullptr; }
};

}  // namespace terrapin
