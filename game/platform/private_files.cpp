#include "platform/private_files.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>
#include <fstream>
#include <sstream>

namespace terrapin::game {
namespace {

tl::unexpected<Error> cannot(std::string_view verb, const std::filesystem::path& path,
                             std::error_code cause = {errno, std::generic_category()}) {
  return fail(ErrorKind::io,
              fmt::format("cannot {} '{}': {}", verb, path.string(), cause.message()));
}

bool write_and_sync(int file, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t written = write(file, bytes.data(), bytes.size());
    if (written <= 0) {
      return false;
    }
    bytes.remove_prefix(written);
  }
  return fsync(file) == 0;
}

}  // namespace

Result<> make_private_folder(const std::filesystem::path& folder) {
  std::error_code error;
  std::filesystem::create_directories(folder, error);
  if (!error) {
    std::filesystem::permissions(folder, std::filesystem::perms::owner_all, error);
  }
  return error ? cannot("create", folder, error) : Result<>();
}

Result<> write_private_file(const std::filesystem::path& path, std::string_view bytes,
                            IfPresent if_present) {
  std::string partial = path.string() + ".XXXXXX";
  const int file = mkostemp(partial.data(), O_CLOEXEC);  // for its user alone
  const unsigned flags = if_present == IfPresent::keep ? RENAME_NOREPLACE : 0;
  const bool is_there =
      file >= 0 && write_and_sync(file, bytes) &&
      (renameat2(AT_FDCWD, partial.c_str(), AT_FDCWD, path.c_str(), flags) == 0 || errno == EEXIST);
  Result<> outcome = is_there ? Result<>() : cannot("write", path);
  if (file >= 0) {
    close(file);
    unlink(partial.c_str());
  }
  if (const int folder = open(path.parent_path().c_str(), O_RDONLY | O_CLOEXEC); folder >= 0) {
    fsync(folder);
    close(folder);
  }
  return outcome;
}

Result<std::optional<std::string>> read_file_if_any(const std::filesystem::path& path) {
  const std::ifstream file(path, std::ios::binary);
  if (!file) {
    return errno == ENOENT ? Result<std::optional<std::string>>() : cannot("read", path);
  }
  std::ostringstream bytes;
  bytes << file.rdbuf();
  return std::move(bytes).str();
}

}  // namespace terrapin::game
