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
#include "store/format.hpp"
#include "store/log/log_tables.hpp"
#include "store/sqlite.hpp"
#include "store/summary_table.hpp"
#include "store/value_table.hpp"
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

/// Writes that are committed together.
struct Batch {
  std::map<int, EditMap> edits;  ///< By dimension.
  Values values;
  LogBatch log;
  StepId last_step = 0;  ///< Saved along with them, if it has risen.

  bool empty() const { return edits.empty() && values.empty() && log.empty(); }
};

struct DimensionRow {
  int number = 0;
  WorldRecipe recipe;
};

/// The numbers under which a file keeps blocks.
struct BlockNumbering {
  std::optional<BlockId> block_of(std::uint32_t number) const {
    return number < block_of_number.size() ? std::optional(block_of_number[number]) : std::nullopt;
  }

  std::vector<std::uint32_t> number_of_block;  ///< 0 until the file has its name.
  std::vector<BlockId> block_of_number{air};
};

/// For one thread at a time.
class Tables {
 public:
  [[nodiscard]] static Result<Tables> open(const std::string& path,
                                           std::shared_ptr<const BlockTable> blocks,
                                           const WorldRecipe& if_new);

  /// A private copy of a world, in a temporary file.
  [[nodiscard]] static Result<Tables> open_copy(const std::string& path,
                                                std::shared_ptr<const BlockTable> blocks);

  /// If it is new, the next commit adds it.
  DimensionRow dimension(std::string_view name, std::string_view generator, int version);

  // These two are as in chunk_tables.hpp.
  [[nodiscard]] Result<> read(int dimension, ColumnPos column, EditMap& edits) {
    return read_whole_column(database_, block_of(), dimension, column, edits);
  }
  [[nodiscard]] Result<> list_columns(int dimension, const Box& region,
                                      std::set<ColumnPos>& columns) {
    return list_stored_columns(database_, dimension, region, columns);
  }

  [[nodiscard]] Result<std::optional<std::string>> get(std::string_view key);
  [[nodiscard]] Result<std::map<std::string, std::string>> get_all(std::string_view prefix);
  StepId saved_last_step() const { return saved_last_step_; }
  std::map<std::string, std::string> take_history_values() { return std::move(values_.of_history); }

  /// A file of version 1 is upgraded by its first commit.
  [[nodiscard]] Result<> commit(const Batch& batch);
  bool has_log() const { return version_ >= first_version_with_log; }
  bool has_unsaved_names() const { return has_unsaved_names_; }
  const Catalogue& catalogue() const { return catalogue_; }
  /// For a copy: commits what its original, which has that catalogue by now, had not.
  [[nodiscard]] Result<> catch_up(const Catalogue& catalogue, const Batch& unsaved);

  // These four are as in SummaryTable.
  [[nodiscard]] Result<std::optional<std::string>> kept_summary(int dimension, TilePos tile) {
    return summaries_.find(database_, dimension, tile);
  }
  std::uint64_t commits() const { return summaries_.commits(); }
  void keep_summary(int dimension, TilePos tile, std::string bytes, std::uint64_t made_at) {
    summaries_.keep(database_, dimension, tile, std::move(bytes), made_at);
  }
  void write_summaries() { summaries_.write(database_); }

  const std::shared_ptr<const BlockTable>& blocks() const { return blocks_; }
  sql::Database& database() { return database_; }
  BlockOfNumber block_of() const;
  /// As it is now, for use on any thread.
  std::shared_ptr<const BlockNumbering> numbering();

 private:
  Tables(FileLock lock, sql::Database database, std::string path,
         std::shared_ptr<const BlockTable> blocks);

  [[nodiscard]] Result<> start(const WorldRecipe& if_new);
  [[nodiscard]] Result<> create(const WorldRecipe& recipe);
  [[nodiscard]] Result<> load();
  [[nodiscard]] Result<> number_blocks();
  [[nodiscard]] Result<> read_last_step();
  [[nodiscard]] Result<> write(const Batch& batch);
  /// It adds a block to the catalogue the first time.
  std::uint32_t number_of(BlockId block);

  FileLock lock_;
  sql::Database database_;
  std::string path_;
  std::shared_ptr<const BlockTable> blocks_;
  int version_ = 0;
  Catalogue catalogue_;
  ValueSurvey values_;
  bool has_unsaved_names_ = false;
  BlockNumbering numbering_;
  std::shared_ptr<const BlockNumbering> shared_numbering_;  // null if that has changed since
  StepId saved_last_step_ = 0;
  SummaryTable summaries_;
};

}  // namespace terrapin::store
