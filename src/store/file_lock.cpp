#include "store/file_lock.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include <filesystem>

namespace terrapin::store {
namespace {

struct ByteRange {
  off_t start;
  off_t length;
};

// SQLite's own, in a page that never holds data. The byte between them is left free: while that one
// is locked, SQLite takes a crash's journal for a live one, and does not roll it back.
constexpr ByteRange pending_byte{0x4000'0000, 1};
constexpr ByteRange shared_bytes{0x4000'0002, 510};
// Release 0.1 locks this one, and may have lost SQLite's lock.
constexpr ByteRange first_byte{0, 1};

// Such locks do not say whose they are, so each holder also locks a byte that tells its process.
ByteRange byte_of_this_process() {
  constexpr off_t beyond_any_data = off_t{1} << 50;
  return {beyond_any_data + getpid(), 1};
}

struct flock describe_lock(short type, ByteRange range) {
  return {.l_type = type, .l_whence = SEEK_SET, .l_start = range.start, .l_len = range.length};
}

bool is_locked_by_another(int file, ByteRange range) {
  struct flock other = describe_lock(F_WRLCK, range);
  return fcntl(file, F_OFD_GETLK, &other) == 0 && other.l_type != F_UNLCK;
}

Result<> name_holder(int file) {
  return fail(ErrorKind::in_use,
              is_locked_by_another(file, byte_of_this_process())
                  ? "this program has it open already; share that WorldFile, or close it first"
                  : "another program has it open; close that one first");
}

// A file that is open for reading can only be locked for reading, so it also looks for others.
Result<> lock_file(int file, bool is_writable) {
  const auto lock = [&](ByteRange range) {
    struct flock own = describe_lock(is_writable ? F_WRLCK : F_RDLCK, range);
    return fcntl(file, F_OFD_SETLK, &own) == 0;
  };
  if (!lock(pending_byte) || !lock(shared_bytes)) {
    return errno == EAGAIN || errno == EACCES
               ? name_holder(file)
               : fail(ErrorKind::io, fmt::format("it cannot be locked ({})",
                                                 std::generic_category().message(errno)));
  }
  if (is_locked_by_another(file, shared_bytes) || is_locked_by_another(file, first_byte)) {
    return name_holder(file);
  }
  lock(byte_of_this_process());
  return {};
}

}  // namespace

FileLock::~FileLock() {
  if (file_ >= 0) {
    close(file_);
  }
}

Result<FileLock> FileLock::take(const std::string& path, bool may_create) {
  constexpr int flags = O_CLOEXEC | O_NONBLOCK;
  FileLock lock;
  const int writable = open(path.c_str(), O_RDWR | flags | (may_create ? O_CREAT : 0), 0644);
  const int file = writable >= 0 ? writable : open(path.c_str(), O_RDONLY | flags);
  if (file < 0) {
    return lock;
  }
  lock.file_ = file;
  if (const Result<> locked = lock_file(file, writable >= 0); !locked) {
    return fail(locked.error());
  }
  std::string header(72, 0);
  std::error_code ignored;
  // With a journal, it may be a world that was killed as it was made.
  if (pread(file, header.data(), header.size(), 0) > 0 && !header.ends_with("TRPN") &&
      !std::filesystem::exists(path + "-journal", ignored)) {
    return fail(ErrorKind::invalid, "it is not a Terrapin world");
  }
  constexpr int read_version_offset = 19;
  if (header[read_version_offset] == 2) {
    return fail(ErrorKind::invalid,
                "another program has switched it to SQLite's write-ahead log; switch it back with "
                "`sqlite3 FILE 'PRAGMA journal_mode = DELETE'`");
  }
  return lock;
}

}  // namespace terrapin::store
