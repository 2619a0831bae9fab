// The three tables of the log: steps, changes and reach. None is read to open a world.
#pragma once

#include <set>
#include "store/log/codec.hpp"
#include "store/sqlite.hpp"

namespace terrapin::store {

/// Adds after the last row, whether or not that is sound.
[[nodiscard]] Result<> write_log(sql::Database& database, const NumberOfBlock& number_of,
                                 const LogBatch& batch);

/// The steps of the row that would hold `id`, in order; none if it lies before the first.
[[nodiscard]] Result<std::vector<StepRecord>> read_step_page(sql::Database& database, StepId id);

struct ColumnLog {
  std::vector<LogEntry> entries;  ///< The oldest first.
  std::int64_t end = 0;           ///< The index that the next one will get.
};
/// Its entries from an era on.
[[nodiscard]] Result<ColumnLog> read_column_log(sql::Database& database,
                                                const BlockOfNumber& block_of, ColumnKey key,
                                                StepId first_era);

/// Adds the columns that `reach` names for any of some steps, which are in order.
[[nodiscard]] Result<> list_reach(sql::Database& database, std::span<const StepId> steps,
                                  std::set<ColumnKey>& columns);

/// Part of one dimension.
struct Place {
  bool touches(ColumnKey key) const {
    const ColumnPos low = column_of(box.min);
    const ColumnPos high = column_of(box.max);
    return key.dimension == dimension && key.column.x >= low.x && key.column.x <= high.x &&
           key.column.z >= low.z && key.column.z <= high.z;
  }

  int dimension = 0;
  Box box;
};
/// Each with the era of its newest entry.
using ColumnEras = std::map<ColumnKey, StepId>;
/// Adds the columns that have entries from an era on: under a place, or anywhere.
[[nodiscard]] Result<> list_changed_columns(sql::Database& database,
                                            const std::optional<Place>& place, StepId first_era,
                                            ColumnEras& columns);

/// Drops the steps and entries of every other era. A damaged row stays if part of it is wanted.
[[nodiscard]] Result<> keep_only(sql::Database& database, EraRange eras);

// For a walk over every row.
/// A row of `first`, `data` and `sum`.
[[nodiscard]] Result<std::vector<StepRecord>> read_steps_row(sql::Row row);
/// A row of `first`, `count`, `era`, `data` and `sum`. It appends.
[[nodiscard]] Result<> read_changes_row(sql::Row row, ColumnKey key, const BlockOfNumber& block_of,
                                        std::vector<LogEntry>& entries);

}  // namespace terrapin::store
