// What taking some steps back does to one chunk.
//
// Each cell's entries are read from the newest. One that is selected is taken back. One that is
// itself an undo is skipped, along with all that it took back. The author's own consequences are
// passed over, and so are others' if they have left the cell as it was. Any other entry ends the
// search: that is the change which is left alone.
#pragma once

#include <functional>
#include "store/log/entries.hpp"

namespace terrapin::streaming {

/// Which entries are to be taken back.
struct Selection {
  bool holds_step(StepId step) const {
    return steps.empty() ? step >= first_era : std::ranges::binary_search(steps, step);
  }
  bool holds(const store::LogEntry& entry) const { return steps.empty() || holds_step(entry.step); }

  StepId first_era = 0;       ///< Older entries do not matter.
  std::vector<StepId> steps;  ///< In order. If there are none, every entry from `first_era` on.
  /// Whether a step is by the author of those.
  std::function<bool(StepId)> is_own;
};

struct ChunkReversal {
  /// It has no runs if nothing is taken back. Its `changed` leaves out the `unsure` ones.
  store::LogEntry entry;
  /// They go to or from "as generated", and only the land can tell which of their blocks change.
  std::vector<store::CellRun> unsure;
  /// Each is null if it stays as it is.
  std::shared_ptr<const PaletteCube> cells;
  std::shared_ptr<const BlockEntities> entities;
  Box changed;   ///< Holds the runs.
  Box selected;  ///< Holds the cells of the selected entries, those that are left alone included.
  /// Those cells themselves, unless there are more than this many.
  static constexpr int most_listed = 512;
  std::optional<std::vector<BlockPos>> selected_cells;
};

/// `entries` are the chunk's own, the oldest first; `stored` is what it holds now. Only cells
/// `within` change. The new entry is to get the index `index`.
ChunkReversal reverse_chunk(const Selection& selection,
                            std::span<const store::LogEntry* const> entries,
                            const ChunkEdits& stored, const Box& within, std::int64_t index);

}  // namespace terrapin::streaming
