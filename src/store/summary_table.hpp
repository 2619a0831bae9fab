// The table of edit summaries: a cache, in which a stale row is an empty one. A commit only marks
// the summaries over it as stale, so it costs the same however much is built there. Whoever next
// asks for one makes it again, and hands it back.
#pragma once

#include <map>
#include <set>

#include "store/deltas.hpp"
#include "store/sqlite.hpp"

namespace terrapin::store {

inline constexpr const char* summaries_schema = R"(
  CREATE TABLE IF NOT EXISTS summaries (dimension INTEGER, level INTEGER, x INTEGER, z INTEGER,
    runs BLOB NOT NULL, PRIMARY KEY (dimension, level, x, z));
)";

class SummaryTable {
 public:
  /// Its bytes, which are none if it is stale; nothing if the tile has no edits.
  [[nodiscard]] Result<std::optional<std::string>> find(sql::Database& database, int dimension,
                                                        TilePos tile) const;
  std::uint64_t commits() const { return commits_; }
  /// It is dropped if its tile has changed since `commits()` was `made_at`.
  void keep(sql::Database& database, int dimension, TilePos tile, std::string bytes,
            std::uint64_t made_at);
  /// Those that have been kept since the last call. If the disk refuses, they stay stale.
  void write(sql::Database& database);

  /// And those of all the tiles over them.
  [[nodiscard]] Result<> outdate(sql::Database& database, int dimension, std::set<TilePos> changed);
  /// Makes the table, with all stale, if it is missing or empty.
  [[nodiscard]] Result<> restore(sql::Database& database);

 private:
  using TileKey = std::pair<int, TilePos>;

  std::uint64_t commits_ = 0;
  std::map<TileKey, std::uint64_t> changed_at_;
  std::map<TileKey, std::string> unwritten_;
  std::size_t unwritten_bytes_ = 0;
};

}  // namespace terrapin::store
