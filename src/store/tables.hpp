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
#include "store/deltas.hpp"
#include "store/file_lock.hpp"
#include "store/sqlite.hpp"
#include "terrapin/store/edit_store.hpp"
#include "terrapin/voxel/block_table.hpp"
#include "terrapin/voxel/generator.hpp"

namespace terrapin::store {

/// Keeps a column's chunks together.
struct ByColumn {
  bool operator()(ChunkPos a, ChunkPos b) const {
    return std::tie(a.x, a.z, a.y) < std::tie(b.x, b.z, b.y);
  }
};
using EditMap = std::map<ChunkPos, ChunkEdits, ByColumn>;

/// Gives a chunk the parts of an older one that it lacks.
inline void lay_under(EditMap& edits, const ChunkEdits& older) {
  ChunkEdits& chunk = edits.try_emplace(older.pos, ChunkEdits{older.pos}).first->second;
  merge(chunk, std::exchange(chunk, older));
}

inline std::vector<ChunkEdits> in_order(const EditMap& edits) {
  std::vector<ChunkEdits> chunks;
  chunks.reserve(edits.size());
  for (const auto& [pos, chunk] : edits) {
    chunks.push_back(chunk);
  }
  return chunks;
}

inline constexpr const char* summaries_schema = R"(
  CREATE TABLE IF NOT EXISTS summaries (dimension INTEGER, level INTEGER, x INTEGER, z INTEGER,
    runs BLOB NOT NULL, PRIMARY KEY (dimension, level, x, z));
)";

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

  /// Adds the parts of the column's chunks that `edits` lacks.
  [[nodiscard]] Result<> read(int dimension, ColumnPos column, EditMap& edits);
  [[nodiscard]] Result<std::optional<std::string>> get(std::string_view key);
  [[nodiscard]] Result<std::map<std::string, std::string>> get_all(std::string_view prefix);
  [[nodiscard]] Result<> read_cells(int dimension, ColumnPos column, EditMap& edits);
  /// Adds those under a region that have rows, or should have.
  [[nodiscard]] Result<> list_columns(int dimension, const Box& region,
                                      std::set<ColumnPos>& columns);
  StepId saved_last_step() const { return saved_last_step_; }
  [[nodiscard]] Result<> commit(const Batch& batch);
  bool has_unsaved_names() const { return has_unsaved_names_; }
  /// With a batch that could not be committed here.
  [[nodiscard]] Result<> copy_to(const std::string& path, const Batch& unsaved);

  // A commit only marks the summaries over it as stale, so it costs the same however much is built
  // there. Whoever next asks for one makes it again, and hands it back.
  /// Nothing if it is stale or damaged.
  [[nodiscard]] Result<std::optional<EditSummary>> kept_summary(int dimension, TilePos tile);
  std::uint64_t commits() const { return commits_; }
  /// It is dropped if its tile has changed since `commits()` was `made_at`.
  void keep_summary(int dimension, TilePos tile, const EditSummary& summary, std::uint64_t made_at);
  void write_summaries();
  const BlockTable& blocks() const { return *blocks_; }

 private:
  using TileKey = std::pair<int, TilePos>;

  Tables(FileLock lock, sql::Database database, std::string path,
         std::shared_ptr<const BlockTable> blocks);

  [[nodiscard]] Result<> create(const WorldRecipe& recipe);
  [[nodiscard]] Result<> load();
  [[nodiscard]] Result<> number_blocks();
  [[nodiscard]] Result<> read_last_step();
  [[nodiscard]] Result<> put(std::string_view key, std::string_view value);
  [[nodiscard]] Result<> write_tally(int dimension, ColumnPos column);
  [[nodiscard]] Result<> write(const Batch& batch);
  [[nodiscard]] Result<> write_chunk(int dimension, const ChunkEdits& chunk);
  BlockOfNumber block_of() const;

  /// And those of all the tiles over them.
  [[nodiscard]] Result<> outdate_summaries(int dimension, std::set<TilePos> changed);
  /// Makes the table, with all stale, if it is missing or empty.
  [[nodiscard]] Result<> restore_summaries();

  FileLock lock_;
  sql::Database database_;
  std::string path_;
  std::shared_ptr<const BlockTable> blocks_;
  Catalogue catalogue_;
  bool has_unsaved_names_ = false;
  std::vector<BlockId> block_of_number_{air};
  std::vector<std::uint32_t> number_of_block_;  // 0 until the file has its name
  StepId saved_last_step_ = 0;
  std::uint64_t commits_ = 0;
  std::map<TileKey, std::uint64_t> changed_at_;
  std::map<TileKey, std::string> unwritten_;  // summaries
  std::size_t unwritten_bytes_ = 0;
};

}  // namespace terrapin::store
