// A world's file, held for a tool that needs no table of blocks.
#pragma once

#include <filesystem>
#include "store/file_lock.hpp"
#include "store/sqlite.hpp"

namespace terrapin::store {

struct ClosedWorld {
  /// It takes one whose first page is damaged too, as far as SQLite can still read it.
  [[nodiscard]] static Result<ClosedWorld> open(const std::filesystem::path& path);

  FileLock lock;
  sql::Database database;
  int version = 0;
  /// Fails if the game could not open it, or not save it, for what is in its first page.
  Result<> first_page;
};

}  // namespace terrapin::store
