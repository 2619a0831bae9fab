#include "store/new_file.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

namespace terrapin::store {
namespace {

bool sync(const std::filesystem::path& path) {
  const int file = open(path.c_str(), O_RDONLY | O_CLOEXEC);
  const bool is_synced = file >= 0 && fsync(file) == 0;
  return file >= 0 && close(file) == 0 && is_synced;
}

}  // namespace

Result<> make_new_file(const std::filesystem::path& path,
                       const std::function<Result<>(const std::string&)>& write, bool may_replace) {
  std::error_code error;
  const auto refuse = [&](std::string_view why) {
    return fail(fmt::format("cannot write '{}': {}", path.string(), why));
  };
  const std::filesystem::path whole = std::filesystem::absolute(path, error);
  if (!may_replace && std::filesystem::exists(whole, error)) {
    return refuse("that file exists already");
  }
  if (!std::filesystem::is_directory(whole.parent_path(), error)) {
    return refuse("there is no such folder");
  }
  const std::string partial = fmt::format("{}.{}.partial", whole.string(), getpid());
  std::filesystem::remove(partial, error);
  Result<> made = write(partial);
  if (made && (!sync(partial) || std::rename(partial.c_str(), whole.c_str()) != 0)) {
    made = refuse(std::generic_category().message(errno));
  }
  std::filesystem::remove(partial, error);
  sync(whole.parent_path());
  return made;
}

}  // namespace terrapin::store
