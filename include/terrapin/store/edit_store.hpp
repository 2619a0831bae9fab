// Where a world's edits live while their chunks come and go. WorldFile is the engine's own.
#pragma once

#include <span>
#include <vector>

#include "terrapin/base/result.hpp"
#include "terrapin/store/edit_summary.hpp"
#include "terrapin/voxel/generator.hpp"
#include "terrapin/voxel/origin.hpp"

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
  [[nodiscard]] virtual Result<std::vector<ChunkEdits>> read(ColumnPos column) const = 0;

  /// The same, for far tiles and maps. A store that keeps no summaries shows no edits from afar.
  [[nodiscard]] virtual Result<EditSummary> summarize(TilePos /*tile*/) const { return {}; }

  /// One transaction. A part that is null has not changed, so `merge` each chunk into what you
  /// hold.
  /// The world's owner calls it, so it should not wait for a disk. It must not throw.
  virtual void write(std::span<const ChunkEdits> chunks) = 0;

  /// The table that its ids belong to, if it has one. A world with another is refused.
  virtual const BlockTable* blocks() const { return nullptr; }
  /// The land that the edits lie on, if it knows. A generator of other land is refused.
  virtual const WorldRecipe* land_recipe() const { return nullptr; }

  /// The columns under a region that have anything stored, in order, for `read`. Any thread may
  /// call. Left as it comes, it reads each column, and refuses more than 65,536 of them.
  [[nodiscard]] virtual Result<std::vector<ColumnPos>> list_columns(const Box& region) const;

  /// Notes that a step has this id, or for 0 gives out the next; and returns it. Left as they come,
  /// these two count in memory. A store that lasts saves `last_step_id()` with each `write`, and
  /// hands it to `count_step` when it is opened again.
  virtual StepId count_step(StepId id);
  virtual StepId last_step_id() const;

  /// A World calls these as it starts and ends. False if another one has the store.
  virtual bool attach_world();
  virtual void detach_world();

 private:
  // Not atomics, and not a flag, so that a store can be copied and the copy has no world.
  alignas(8) mutable StepId last_step_id_ = 0;
  const EditStore* attached_ = nullptr;
};

}  // namespace terrapin
