// Reads the history of an open file: what has been committed, and what is still queued.
#pragma once

#include "store/open_file.hpp"

namespace terrapin::store {

/// It keeps the steps that it has read, so use one for one question.
class LogReader {
 public:
  explicit LogReader(OpenFile& file) : file_(file) {}

  /// Null if it is not kept. Valid as long as the reader.
  [[nodiscard]] Result<const StepRecord*> find_step(StepId id);
  /// From the newest before `end` backwards, for as long as `visit` returns true.
  [[nodiscard]] Result<> visit_steps(StepId end,
                                     const std::function<bool(const StepRecord&)>& visit);

  // These three are as in log_tables.hpp.
  [[nodiscard]] Result<ColumnLog> read_column(ColumnKey key, StepId first_era);
  [[nodiscard]] Result<> add_reach(std::span<const StepId> steps, std::set<ColumnKey>& columns);
  [[nodiscard]] Result<ColumnEras> changed_columns(const std::optional<Place>& place,
                                                   StepId first_era);

 private:
  /// The steps up to `id` from the start of its row, and any others of that row.
  [[nodiscard]] Result<std::vector<StepRecord>> read_page(StepId id);

  OpenFile& file_;
  std::map<StepId, StepRecord> known_;
};

}  // namespace terrapin::store
