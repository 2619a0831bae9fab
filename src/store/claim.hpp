#pragma once

#include <cstdio>
#include <memory>
#include <string>

#include "terrapin/base/result.hpp"

namespace terrapin::store {

/// Keeps other programs from a world file while it lives. SQLite's own lock is not enough: it goes
/// when the process closes any other handle on the file, and read-only openers share it.
class Claim {
 public:
  static constexpr std::string_view taken = "another program has it open; close that one first";

  /// Refuses what does not start as a world, before SQLite could change it. If there is no file
  /// that can be read, the claim is empty.
  static Result<Claim> take(const std::string& path, bool may_create = false);

 private:
  struct Close {
    void operator()(std::FILE* file) const { std::fclose(file); }
  };

  std::unique_ptr<std::FILE, Close> file_;
};

}  // namespace terrapin::store
