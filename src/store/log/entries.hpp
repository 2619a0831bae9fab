// What the log of a world's history is made of; docs/world-file.md describes how it is stored.
//
// Steps are kept in order of time. What they changed is kept by column, in the order in which it
// happened there, so that all that concerns a cell lies together.
#pragma once

#include <limits>
#include <map>
#include <optional>
#include <vector>
#include "terrapin/store/edit_summary.hpp"
#include "terrapin/store/step.hpp"

namespace terrapin::store {

struct ColumnKey {
  int dimension = 0;
  ColumnPos column;

  friend constexpr std::strong_ordering operator<=>(ColumnKey, ColumnKey) = default;
};

/// Cells of a chunk that follow each other, by LocalPos::index().
struct CellRun {
  int end() const { return start + length; }

  std::uint16_t start = 0;
  std::uint16_t length = 0;
  std::uint16_t before = unedited;  ///< Both are as in a cube of edits.
  std::uint16_t after = unedited;
  /// For an undo and its like: the cells are again as they were this many entries ago.
  std::uint32_t takes_back = 0;
};

/// An empty text is no entity. Its cell is in one of the entry's runs, even if the block stays.
struct EntityChange {
  int cell = 0;
  std::string before;
  std::string after;
};

/// What one step did to one chunk, at one moment.
struct LogEntry {
  /// Runs must be added in order.
  void add(const CellRun& run) {
    if (!runs.empty() && runs.back().end() == run.start && runs.back().before == run.before &&
        runs.back().after == run.after && runs.back().takes_back == run.takes_back) {
      runs.back().length += run.length;
    } else {
      runs.push_back(run);
    }
  }
  int cell_count() const {
    int count = 0;
    for (const CellRun& run : runs) {
      count += run.length;
    }
    return count;
  }

  static constexpr std::int64_t unnumbered = -1;

  std::int64_t index = unnumbered;  ///< Its place among its column's entries.
  StepId step = 0;
  /// The newest step at that moment. It is later than `step` for water that flows on, say.
  StepId era = 0;
  bool is_consequence = false;
  /// Whether its step's box does not tell its column, so that the table `reach` must.
  bool needs_reach = false;
  int y = 0;  ///< Of the chunk.
  /// How many of its cells got another block. A fill also writes those that were so already.
  int changed = 0;
  std::vector<CellRun> runs;
  std::vector<EntityChange> entities;  ///< By cell.
};

using EntriesByColumn = std::map<ColumnKey, std::vector<LogEntry>>;

struct StepRecord : Step {
  static constexpr std::string_view checkpoint_kind = "checkpoint";

  bool is_checkpoint() const { return kind == checkpoint_kind && box.empty(); }
  /// The column that holds all of its box, if one does.
  std::optional<ColumnPos> only_column() const {
    return !box.empty() && column_of(box.min) == column_of(box.max)
               ? std::optional(column_of(box.min))
               : std::nullopt;
  }

  StepId below = 0;  ///< The next on the stack of undo or redo that it was put on.
};

/// Tells, for a walk over a whole log, which entries need a row in the table `reach`.
class StepHomes {
 public:
  /// In order of id. `dimension` is the number of the step's.
  void add(const StepRecord& step, int dimension) {
    const std::optional<ColumnPos> column = step.only_column();
    homes_.push_back({step.id, column ? ColumnKey{dimension, *column} : ColumnKey()});
  }
  StepId last() const { return homes_.empty() ? 0 : homes_.back().step; }
  bool needs_reach(StepId step, ColumnKey key) const {
    const auto home = std::ranges::lower_bound(homes_, step, {}, &Home::step);
    return home != homes_.end() && home->step == step && home->column != key;
  }

 private:
  struct Home {
    StepId step = 0;
    ColumnKey column;
  };

  std::vector<Home> homes_;
};

/// The eras from `first` to before `end`.
struct EraRange {
  bool contains(StepId era) const { return era >= first && era < end; }

  StepId first = 0;
  StepId end = std::numeric_limits<std::int64_t>::max();
};

/// What is added to the log by one commit.
struct LogBatch {
  bool empty() const { return steps.empty() && entries.empty(); }

  std::map<StepId, StepRecord> steps;
  EntriesByColumn entries;
};

}  // namespace terrapin::store
