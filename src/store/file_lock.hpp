#pragma once

#include <string>
#include <utility>

#include "terrapin/base/result.hpp"

namespace terrapin::store {

/// Keeps other programs from a world file while it lives, by locking the bytes that SQLite would.
/// SQLite's own lock is not enough: it goes when the process closes any other handle on the file,
/// and read-only openers share it. No locked byte holds data, since on an SMB share a lock stops
/// every other handle from writing there.
class FileLock {
 public:
  FileLock() = default;
  FileLock(FileLock&& other) noexcept : file_(std::exchange(other.file_, -1)) {}
  FileLock& operator=(FileLock&& other) noexcept {
    std::swap(file_, other.file_);
    return *this;
  }
  ~FileLock();

  /// Refuses what does not start as a world, before SQLite could change it. If there is no file
  /// that can be read, the lock is empty.
  [[nodiscard]] static Result<FileLock> take(const std::string& path, bool may_create = false);

 private:
  int file_ = -1;
};

}  // namespace terrapin::store
