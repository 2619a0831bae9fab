// The three tables that are kept by chunk: edits, block entities and pending work; and their
// tallies.
#pragma once

#include <map>
#include <set>
#include <tuple>
#include <utility>

#include "store/deltas.hpp"
#include "store/sqlite.hpp"
#include "terrapin/store/edit_store.hpp"

namespace terrapin::store {

/// Keeps a column's chunks together.
struct ByColumn {
  bool operator()(ChunkPos a, ChunkPos b) const {
    return std::tie(a.x, a.z, a.y) < std::tie(b.x, b.z, b.y);
  }
};
using EditMap = std::map<ChunkPos, ChunkEdits, ByColumn>;

inline bool is_as_generated(const PaletteCube& edits) {
  return edits.is_uniform() && edits.get({}) == unedited;
}

/// Gives a chunk the parts of an older one that it lacks.
inline void lay_under(EditMap& edits, const ChunkEdits& older) {
  ChunkEdits& chunk = edits.try_emplace(older.pos, ChunkEdits{older.pos}).first->second;
  merge(chunk, std::exchange(chunk, older));
}

/// Adds the parts of the column's chunks that `edits` lacks.
[[nodiscard]] Result<> read_whole_column(sql::Database& database, const BlockOfNumber& block_of,
                                         int dimension, ColumnPos column, EditMap& edits);
struct StoredDelta {
  ChunkPos pos;
  std::string bytes;
};
/// From the bottom up, without any that cannot be read or fail their checksum.
std::vector<StoredDelta> read_sound_deltas(sql::Database& database, int dimension,
                                           ColumnPos column);
/// Adds those under a region that have rows, or should have.
[[nodiscard]] Result<> list_stored_columns(sql::Database& database, int dimension,
                                           const Box& region, std::set<ColumnPos>& columns);

[[nodiscard]] Result<> write_chunk_rows(sql::Database& database, const NumberOfBlock& number_of,
                                        int dimension, const ChunkEdits& chunk);
/// After the column's chunks have been written.
[[nodiscard]] Result<> write_tally(sql::Database& database, int dimension, ColumnPos column);

}  // namespace terrapin::store
