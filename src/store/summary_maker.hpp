// Makes a world file's summaries from its edits. Any thread may call. The disk is held only while
// rows are read or handed back, so this keeps no save waiting, and several threads can work at
// once.
#pragma once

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

  [[nodiscard]] Result<EditSummary> make(int dimension, TilePos tile);

 private:
  EditSummary of_column(int dimension, ColumnPos column);
  [[nodiscard]] Result<EditSummary> of_children(int dimension, TilePos tile, bool backward);

  Tables& tables_;
  std::mutex& disk_mutex_;
  std::function<bool(int, TilePos)> may_have_;
  std::multiset<std::pair<int, TilePos>> begun_;  // under the disk's lock
};

}  // namespace terrapin::store
