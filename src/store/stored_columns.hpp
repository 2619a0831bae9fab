// Which columns have anything stored, so that the rest can be read without waiting for the disk.
// It is filled a slice at a time, and until then any column may have something.
#pragma once

#include <bitset>
#include <map>
#include "store/log/entries.hpp"
#include "store/sqlite.hpp"

namespace terrapin::store {

class StoredColumns {
 public:
  /// The keys that follow the last slice's. Reading it needs the disk, and taking it does not.
  struct Slice {
    std::vector<ColumnKey> keys;
    bool ends_table = false;
    bool has_failed = false;
  };

  bool wants_slice() const { return table_ < table_count && !has_failed_; }
  Slice read_slice(sql::Database& database) const;
  void take(const Slice& slice);

  void add(ColumnKey key);
  bool may_have(int dimension, TilePos tile) const;

 private:
  /// A lost tally must still be found out when its column is read, so the edits are listed too.
  static constexpr int table_count = 2;
  static constexpr int square_level = 5;
  static constexpr int square_side = 1 << square_level;

  static int bit_of(int x, int z) {
    return (x & (square_side - 1)) + square_side * (z & (square_side - 1));
  }

  std::map<ColumnKey, std::bitset<square_side * square_side>> squares_;
  int table_ = 0;
  std::optional<ColumnKey> last_;
  bool has_failed_ = false;
};

}  // namespace terrapin::store
