// Makes a world file's summaries from its edits. Any thread may call. The disk is held only while
// rows are read or handed back, so this keeps no save waiting, and several threads can work at
// once.
#pragma once

#include <deque>
#include <functional>
#include <mutex>

#include "store/tables.hpp"

namespace terrapin::store {

class SummaryMaker {
 public:
  /// `may_have` is false only for a tile without edits.
  SummaryMaker(Tables& tables, std::mutex& disk_mutex,
               std::function<bool(int dimension, TilePos)> may_have)
      : tables_(tables), disk_mutex_(disk_mutex), may_have_(std::move(may_have)) {}

  [[nodiscard]] Result<EditSummary> summarize(int dimension, TilePos tile);

 private:
  using TileKey = std::pair<int, TilePos>;
  struct Made {
    EditSummary runs;
    bool is_sparse = true;  // made of few edits, and so quick to make again
  };

  [[nodiscard]] Result<Made> make(int dimension, TilePos tile);
  Made of_column(int dimension, ColumnPos column);
  [[nodiscard]] Result<Made> of_children(int dimension, TilePos tile, bool backward);

  Tables& tables_;
  std::mutex& disk_mutex_;  // for all below
  std::function<bool(int, TilePos)> may_have_;
  std::multiset<TileKey> begun_;

  // The last that were asked for, since each is also wanted by the four tiles beside it. They hold
  // until the next commit.
  std::deque<std::pair<TileKey, EditSummary>> recent_;
  std::size_t recent_runs_ = 0;
  std::uint64_t recent_at_ = 0;
};

}  // namespace terrapin::store
