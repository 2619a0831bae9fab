#include "store/stored_columns.hpp"

namespace terrapin::store {

StoredColumns::Slice StoredColumns::read_slice(sql::Database& database) const {
  constexpr std::size_t columns_a_slice = 2048;
  constexpr std::array<const char*, table_count> queries{
      "SELECT dimension, x, z FROM tallies WHERE (dimension, x, z) > (?, ?, ?) ORDER BY 1, 2, 3",
      "SELECT dimension, x, z FROM edits WHERE (dimension, x, z) > (?, ?, ?) ORDER BY 1, 2, 3"};
  Slice slice;
  ColumnKey last = last_.value_or(ColumnKey{-1});
  const auto take_row = [&](sql::Row row) {
    const ColumnKey key{static_cast<int>(row.integer(0)),
                        {static_cast<int>(row.integer(1)), static_cast<int>(row.integer(2))}};
    slice.has_failed = key < last;
    if (key != last) {
      slice.keys.push_back(last = key);
    }
    return !slice.has_failed && slice.keys.size() < columns_a_slice;
  };
  if (!database.run_while(queries[table_], {last.dimension, last.column.x, last.column.z},
                          take_row)) {
    slice.has_failed = true;
  }
  slice.ends_table = slice.keys.size() < columns_a_slice;
  return slice;
}

void StoredColumns::take(const Slice& slice) {
  for (const ColumnKey key : slice.keys) {
    add(key);
  }
  has_failed_ = slice.has_failed;
  table_ += slice.ends_table ? 1 : 0;
  last_ = slice.ends_table ? std::nullopt : std::optional(slice.keys.back());
}

void StoredColumns::add(ColumnKey key) {
  const auto [x, z] = key.column;
  squares_[{key.dimension, {x >> square_level, z >> square_level}}].set(bit_of(x, z));
}

bool StoredColumns::may_have(int dimension, TilePos tile) const {
  if (table_ < table_count || has_failed_) {
    return true;
  }
  const ColumnPos low = column_of(tile.origin());
  const ColumnPos high{low.x + tile.cell_metres() - 1, low.z + tile.cell_metres() - 1};
  for (int x = low.x >> square_level; x <= high.x >> square_level; ++x) {
    const auto square = squares_.lower_bound({dimension, {x, low.z >> square_level}});
    if (square == squares_.end() ||
        square->first > ColumnKey{dimension, {x, high.z >> square_level}}) {
      continue;
    }
    bool has_any = tile.level >= square_level;
    for (int i = 0; !has_any && i < 1 << 2 * tile.level; ++i) {
      has_any =
          square->second[bit_of(low.x + i % tile.cell_metres(), low.z + i / tile.cell_metres())];
    }
    if (has_any) {
      return true;
    }
  }
  return false;
}

}  // namespace terrapin::store
