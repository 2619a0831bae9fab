// What the numbers in a world file stand for. Nothing can be read without it, so it is kept twice.
#pragma once

#include <string>
#include <vector>

#include "store/sqlite.hpp"

namespace terrapin::store {

struct Catalogue {
  struct Dimension {
    std::string name;
    std::string generator;
    int version = 1;
  };

  /// From the first copy that is sound.
  [[nodiscard]] static Result<Catalogue> read(sql::Database& database);
  [[nodiscard]] Result<> write(sql::Database& database) const;
  /// Its seed and dimensions, as lines of the text form.
  std::string recipe_text() const;

  std::uint64_t seed = 0;
  std::vector<Dimension> dimensions;  ///< Both are numbered from 1.
  std::vector<std::string> blocks;
  bool has_damaged_copy = false;
};

}  // namespace terrapin::store
