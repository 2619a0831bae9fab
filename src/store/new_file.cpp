#include "store/new_file.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include <cstdio>

namespace terrapin::store {
namespace {

bool sync(const std::filesystem::path& path) {
  const int file = open(path.c_str(), O_RDONLY | O_CLOEXEC);
  const bool is_synced = file >= 0 && fsync(file) == 0;
  return file >= 0 && close(file) == 0 && is_synced;
}

bool move(const std::string& from, const char* to, [[maybe_unused]] bool may_replace) {
#ifdef RENAME_NOREPLACE
  const int status =
      renameat2(AT_FDCWD, from.c_str(), AT_FDCWD, to, may_replace ? 0 : RENAME_NOREPLACE);
  if (status == 0 || errno == EEXIST) {
    return status == 0;
  }
#endif
  return std::rename(from.c_str(), to) == 0;
}

}  // namespace

Result<> make_new_file(const std::filesystem::path& path,
                       const std::function<Result<>(const std::string&)>& write, bool may_replace) {
  std::error_code error;
  const auto refuse = [&](std::string_view why) {
    return fail(ErrorKind::io, fmt::format("cannot write '{}': {}", path.string(), why));
  };
  const std::filesystem::path whole = std::filesystem::absolute(path, error);
  if (!may_replace && std::filesystem::exists(whole, error)) {
    return refuse("that file exists already");
  }
  if (!std::filesystem::is_directory(whole.parent_path(), error)) {
    return refuse("there is no such folder");
  }
  if (access(whole.parent_path().c_str(), W_OK) != 0) {
    return refuse(std::generic_category().message(errno));
  }
  // SQLite would play it back into the new file.
  if (std::filesystem::exists(whole.string() + "-journal", error)) {
    return refuse(
        "an earlier world of that name has left its -journal file; move that along with it");
  }
  const std::string partial = fmt::format("{}.{}.partial", whole.string(), getpid());
  std::filesystem::remove(partial, error);
  Result<> made = write(partial);
  if (made && (!sync(partial) || !move(partial, whole.c_str(), may_replace))) {
    made = refuse(std::generic_category().message(errno));
  }
  std::filesystem::remove(partial, error);
  sync(whole.parent_path());
  return made;
}

}  // namespace terrapin::store
