// The tables of a world file, read and written directly; docs/world-file.md describes them.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "store/catalogue.hpp"
#include "store/chunk_tables.hpp"
#include "store/deltas.hpp"
#include "store/file_lock.hpp"
#include "store/sqlite.hpp"
#include "store/summary_table.hpp"
#include "terrapin/store/edit_store.hpp"
#include "terrapin/voxel/block_table.hpp"
#include "terrapin/voxel/generator.hpp"

namespace terrapin::store {

inline std::vector<ChunkEdits> in_order(const EditMap& edits) {
  std::vector<ChunkEdits> chunks;
  chunks.reserve(edits.size());
  for (const auto& [pos, chunk] : edits) {
    chunks.push_back(chunk);
  }
  return chunks;
}

/// A key without a value is removed.
using Values = std::map<std::string, std::optional<std::string>, std::less<>>;

/// Writes that are committed together.
struct Batch {
  std::map<int, EditMap> edits;  ///< By dimension.
  Values values;
  StepId last_step = 0;  ///< Saved along with them, if it has risen.

  bool empty() const { return edits.empty() && values.empty(); }
};

struct DimensionRow {
  int number = 0;
  WorldRecipe recipe;
};

/// For one thread at a time.
class Tables {
 public:
  [[nodiscard]] static Result<Tables> open(const std::string& path,
                                           std::shared_ptr<const BlockTable> blocks,
                                           const WorldRecipe& if_new);

  /// If it is new, the next commit adds it.
  DimensionRow dimension(std::string_view name, std::string_view generator, int version);

  // These three are as in chunk_tables.hpp.
  [[nodiscard]] Result<> read(int dimension, ColumnPos column, EditMap& edits) {
    return read_whole_column(database_, block_of(), dimension, column, edits);
  }
  [[nodiscard]] Result<> read_cells(int dimension, ColumnPos column, EditMap& edits) {
    return read_column_cells(database_, block_of(), dimension, column, edits);
  }
  [[nodiscard]] Result<> list_columns(int dimension, const Box& region,
                                      std::set<ColumnPos>& columns) {
    return list_stored_columns(database_, dimension, region, columns);
  }

  [[nodiscard]] Result<std::optional<std::string>> get(std::string_view key);
  [[nodiscard]] Result<std::map<std::string, std::string>> get_all(std::string_view prefix);
  StepId saved_last_step() const { return saved_last_step_; }
  [[nodiscard]] Result<> commit(const Batch& batch);
  bool has_unsaved_names() const { return has_unsaved_names_; }
  /// With a batch that could not be committed here.
  [[nodiscard]] Result<> copy_to(const std::string& path, const Batch& unsaved);

  // These four are as in SummaryTable.
  [[nodiscard]] Result<std::optional<EditSummary>> kept_summary(int dimension, TilePos tile) {
    return summaries_.find(database_, block_of(), dimension, tile);
  }
  std::uint64_t commits() const { return summaries_.commits(); }
  void keep_summary(int dimension, TilePos tile, const EditSummary& summary,
                    std::uint64_t made_at) {
    summaries_.keep(
        database_, [this](BlockId block) { return number_of_block_[block]; }, dimension, tile,
        summary, made_at);
  }
  void write_summaries() { summaries_.write(database_); }

  const BlockTable& blocks() const { return *blocks_; }

 private:
  Tables(FileLock lock, sql::Database database, std::string path,
         std::shared_ptr<const BlockTable> blocks);

  [[nodiscard]] Result<> create(const WorldRecipe& recipe);
  [[nodiscard]] Result<> load();
  [[nodiscard]] Result<> number_blocks();
  [[nodiscard]] Result<> read_last_step();
  [[nodiscard]] Result<> put(std::string_view key, std::string_view value);
  [[nodiscard]] Result<> write(const Batch& batch);
  /// It adds a block to the catalogue the first time.
  std::uint32_t number_of(BlockId block);
  BlockOfNumber block_of() const;

  FileLock lock_;
  sql::Database database_;
  std::string path_;
  std::shared_ptr<const BlockTable> blocks_;
  Catalogue catalogue_;
  bool has_unsaved_names_ = false;
  std::vector<BlockId> block_of_number_{air};
  std::vector<std::uint32_t> number_of_block_;  // 0 until the file has its name
  StepId saved_last_step_ = 0;
  SummaryTable summaries_;
};

}  // namespace terrapin::store
