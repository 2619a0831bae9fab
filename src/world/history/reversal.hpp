// Takes steps back across a whole file. It plans from the store and the log alone, so it loads no
// land; and changes nothing until all of the plan is known to work.
#pragma once

#include "store/log/log_reader.hpp"
#include "terrapin/world/history.hpp"
#include "world/history/chunk_reversal.hpp"

namespace terrapin::streaming {

class Residency;

class Reversal {
 public:
  /// Outside `place`, nothing changes. It borrows the file and the log.
  Reversal(store::OpenFile& file, store::LogReader& log, Selection selection,
           const std::optional<store::Place>& place, std::function<bool()> is_interrupted);

  /// Plans one column. Each may be added once.
  [[nodiscard]] Result<> add_column(store::ColumnKey key);
  bool changes_nothing() const;
  bool has_found_entries() const { return !stirred_.empty(); }
  /// Asks about the cells that would change, a chunk at a time.
  [[nodiscard]] Result<> ask(const std::function<Result<>(const Region&)>& veto) const;
  int detailed_chunks() const { return detailed_chunks_; }

  /// Stores the plan as a step, which gets its id, place and count here; and brings the worlds'
  /// loaded chunks up to date.
  [[nodiscard]] Result<Step> carry_out(const History::OpenWorld& open_world, store::Write write);
  /// Stores the plan and logs nothing, for a file that has no World.
  [[nodiscard]] Result<> store_unlogged();

 private:
  struct PlannedChunk {
    ChunkReversal reversal;
    std::optional<Chunk> blocks;  ///< If it is loaded.
  };
  using Stack = std::map<int, PlannedChunk>;  ///< By y.

  /// What becomes of a chunk's waiting work.
  struct Review {
    ChunkPos pos;
    bool has_edits = false;
    std::shared_ptr<const std::vector<std::uint32_t>> work;
    /// Of a small change, only its own cells are woken, as an edit's are. Others might move too if
    /// they were asked: a liquid chooses its way by land further off than what wakes it.
    std::optional<std::vector<LocalPos>> cells;
  };
  /// Where the selected steps may have work waiting, in one column.
  struct Stirred {
    Box all;
    Box by_large_changes;
    std::vector<BlockPos> small_changes;
  };

  [[nodiscard]] Result<> check_not_interrupted() const;
  [[nodiscard]] Result<> look_at_land(const Residency& world, ColumnPos column, Stack& stack) const;
  void stir(int dimension, const ChunkReversal& reversal);
  static std::optional<std::vector<LocalPos>> list_rechecks(const Stirred& stirred, ChunkPos pos);
  [[nodiscard]] Result<> plan_reviews();
  std::vector<std::uint32_t> reviewed(const Review& review, std::span<const std::uint32_t> work,
                                      EditOrigin origin) const;
  std::map<int, std::vector<ChunkEdits>> list_chunks(EditOrigin origin) const;
  void update_world(Editor& editor, int dimension, EditOrigin origin);

  store::OpenFile& file_;
  store::LogReader& log_;
  Selection selection_;
  std::optional<store::Place> place_;
  std::function<bool()> is_interrupted_;
  std::map<store::ColumnKey, Stack> columns_;
  std::map<store::ColumnKey, Stirred> stirred_;
  std::map<int, std::vector<Review>> reviews_;  ///< By dimension.
  int detailed_chunks_ = 0;
};

}  // namespace terrapin::streaming
