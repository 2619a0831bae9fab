#include "store/claim.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <filesystem>

namespace terrapin::store {
namespace {

// On the first byte, which SQLite never locks. A file that is open for reading can only be locked
// for reading, so it locks and then looks for others.
bool lock([[maybe_unused]] int file) {
#ifdef F_OFD_SETLK
  struct flock own {
    .l_type = F_RDLCK, .l_len = 1
  };
  struct flock other {
    .l_type = F_WRLCK, .l_len = 1
  };
  fcntl(file, F_OFD_SETLK, &own);
  return fcntl(file, F_OFD_GETLK, &other) != 0 || other.l_type == F_UNLCK;
#else
  return true;
#endif
}

}  // namespace

Result<Claim> Claim::take(const std::string& path, bool may_create) {
  Claim claim;
  const int file =
      open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK | (may_create ? O_CREAT : 0), 0644);
  if (file < 0) {
    return claim;
  }
  claim.file_.reset(fdopen(file, "rb"));
  if (!lock(file)) {
    return fail(std::string(taken));
  }
  std::string header(72, 0);
  std::error_code ignored;
  // With a journal, it may be a world that was killed as it was made.
  if (pread(file, header.data(), header.size(), 0) > 0 && !header.ends_with("TRPN") &&
      !std::filesystem::exists(path + "-journal", ignored)) {
    return fail("it is not a Terrapin world");
  }
  return claim;
}

}  // namespace terrapin::store
