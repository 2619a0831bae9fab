// A SQLite VFS that lies over the real one, and is the default while it lives.
#pragma once

#include <sqlite3.h>

#include <atomic>
#include <functional>
#include <map>
#include <string>

namespace terrapin::test {

class FaultyDisk {
 public:
  enum class Act : std::uint8_t { write, sync };

  FaultyDisk() {
    current = this;
    own_.zName = "faulty";
    own_.xOpen = open;
    sqlite3_vfs_register(&own_, 1);
  }
  ~FaultyDisk() { sqlite3_vfs_unregister(&own_); }
  FaultyDisk(const FaultyDisk&) = delete;
  FaultyDisk& operator=(const FaultyDisk&) = delete;

  /// Hears of each act before it is done, and gives the error that it ends with, or 0.
  std::function<int(Act, const std::string& path)> before = [](Act, const std::string&) {
    return 0;
  };
  std::atomic<bool> is_read_only = false;

 private:
  struct Methods : sqlite3_io_methods {
    const sqlite3_io_methods* real;
    std::string path;
  };

  static const Methods& methods_of(sqlite3_file* file) {
    return *static_cast<const Methods*>(file->pMethods);
  }

  static int open(sqlite3_vfs*, const char* path, sqlite3_file* file, int flags, int* granted) {
    if (current->is_read_only) {
      flags = (flags & ~(SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE)) | SQLITE_OPEN_READONLY;
    }
    const int status = current->real_->xOpen(current->real_, path, file, flags, granted);
    if (status == SQLITE_OK && path != nullptr) {
      Methods& methods =
          current->methods_.try_emplace(path, Methods{*file->pMethods, file->pMethods, path})
              .first->second;
      methods.xWrite = [](sqlite3_file* own, const void* bytes, int count, sqlite3_int64 at) {
        const int error = current->before(Act::write, methods_of(own).path);
        // One that fails is torn.
        return std::max(
            methods_of(own).real->xWrite(own, bytes, error != 0 ? count / 2 : count, at), error);
      };
      methods.xSync = [](sqlite3_file* own, int) {
        return current->before(Act::sync, methods_of(own).path);
      };
      file->pMethods = &methods;
    }
    return status;
  }

  static inline FaultyDisk* current = nullptr;
  sqlite3_vfs* real_ = sqlite3_vfs_find(nullptr);
  sqlite3_vfs own_ = *real_;
  std::map<std::string, Methods> methods_;
};

}  // namespace terrapin::test
