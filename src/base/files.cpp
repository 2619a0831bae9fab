#include "terrapin/base/files.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <cstdio>
#include <fstream>
#include "base/errors.hpp"

namespace terrapin {

Result<> replace_file(const std::filesystem::path& path, std::string_view bytes) {
  std::error_code ignored;
  const std::string target =
      (std::filesystem::is_symlink(path, ignored) ? std::filesystem::weakly_canonical(path, ignored)
                                                  : path)
          .string();
  std::string start(15, 0);
  if (std::filesystem::is_regular_file(target, ignored) &&
      std::ifstream(target, std::ios::binary).read(start.data(), std::ssize(start)) &&
      start == "SQLite format 3") {
    return fail(
        ErrorKind::invalid,
        fmt::format("cannot write '{}': it is a world, or another database", path.string()));
  }
  const std::string partial = fmt::format("{}.{}.partial", target, getpid());
  std::FILE* file = std::fopen(partial.c_str(), "wb");
  bool is_whole = file != nullptr &&
                  std::fwrite(bytes.data(), 1, bytes.size(), file) == bytes.size() &&
                  std::fflush(file) == 0 && fsync(fileno(file)) == 0;
  is_whole = file != nullptr && std::fclose(file) == 0 && is_whole;
  if (is_whole && std::rename(partial.c_str(), target.c_str()) == 0) {
    return {};
  }
  const Error cause = file_error(errno);
  std::remove(partial.c_str());
  return fail(prefixed(fmt::format("cannot write '{}': ", path.string()), cause));
}

}  // namespace terrapin
