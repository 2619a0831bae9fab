// Finds a pack's files, in a folder or a zip of one.
#include <fmt/format.h>
#include <zip.h>

#include <fstream>

#include "base/errors.hpp"
#include "common/words.hpp"
#include "content/foreign_pack.hpp"
#include "terrapin/content/content.hpp"

namespace terrapin {
namespace {

namespace fs = std::filesystem;
using PackBytes = std::map<std::string, std::string>;

constexpr std::uintmax_t most_pack_bytes = 256 << 20;
// A zip may wrap a folder, whose own folders are read too.
constexpr int most_zip_depth = 3;

bool is_hidden(const fs::path& name) {
  return name.string().starts_with('.') || name == "__MACOSX";
}

bool is_pack_file(const fs::path& path) {
  const std::string ending = lower_case(path.extension().string());
  return !is_hidden(path.filename()) && (ending == ".toml" || ending == ".png");
}

Error too_large_pack() {
  return {fmt::format("it is too large; the limit is {} MiB", most_pack_bytes >> 20),
          ErrorKind::too_large};
}

Result<PackBytes> read_folder(const fs::path& folder) {
  PackBytes files;
  std::uintmax_t total = 0;
  std::error_code error;
  for (fs::recursive_directory_iterator entry(folder, error);
       !error && entry != fs::recursive_directory_iterator(); entry.increment(error)) {
    const fs::path& path = entry->path();
    if (entry.depth() > 0 || is_hidden(path.filename())) {
      entry.disable_recursion_pending();
    }
    if (!is_pack_file(path)) {
      continue;
    }
    const std::uintmax_t size = fs::file_size(path, error);
    if (error) {
      return fail(prefixed(path.string() + ": ", file_error(error)));
    }
    total += size;
    if (total > most_pack_bytes) {
      return fail(too_large_pack());
    }
    std::string& bytes = files[path.string()];
    bytes.resize(size);
    if (!std::ifstream(path, std::ios::binary).read(bytes.data(), std::ssize(bytes))) {
      return fail(prefixed(path.string() + ": ", file_error(errno)));
    }
  }
  return error ? fail(file_error(error)) : Result<PackBytes>(std::move(files));
}

Result<PackBytes> read_zip(const fs::path& path) {
  const std::unique_ptr<zip_t, decltype(&zip_discard)> zip(
      zip_open(path.c_str(), ZIP_RDONLY, nullptr), zip_discard);
  if (!zip) {
    return fail(ErrorKind::invalid, "it is neither a folder nor a whole zip");
  }
  PackBytes files;
  std::uintmax_t total = 0;
  for (zip_int64_t index = 0; index < zip_get_num_entries(zip.get(), 0); ++index) {
    zip_stat_t entry{};
    const fs::path name = zip_stat_index(zip.get(), index, 0, &entry) == 0 ? entry.name : "";
    if (!is_pack_file(name) || std::ranges::any_of(name, is_hidden) ||
        std::distance(name.begin(), name.end()) > most_zip_depth) {
      continue;
    }
    total += std::min<std::uintmax_t>(entry.size, most_pack_bytes + 1);
    if (total > most_pack_bytes) {
      return fail(too_large_pack());
    }
    std::string& bytes = files[(path / name.relative_path()).string()];
    bytes.resize(entry.size + 1);  // reading past the end checks its sum
    const std::unique_ptr<zip_file_t, decltype(&zip_fclose)> file(
        zip_fopen_index(zip.get(), index, 0), zip_fclose);
    if (!file || zip_fread(file.get(), bytes.data(), bytes.size()) != std::ssize(bytes) - 1) {
      return fail(
          ErrorKind::invalid,
          fmt::format("{}: {}", name.string(), file ? "it is damaged" : zip_strerror(zip.get())));
    }
    bytes.pop_back();
  }
  return files;
}

Result<PackBytes> read_any_pack(const fs::path& pack) {
  try {
    if (std::optional<PackBytes> foreign = content::read_foreign_pack(pack)) {
      return std::move(*foreign);
    }
  } catch (const ResultError& error) {
    return fail(error.kind, error.what());
  }
  std::error_code ignored;
  return fs::is_regular_file(pack, ignored) ? read_zip(pack) : read_folder(pack);
}

}  // namespace

Result<PackBytes> read_pack_files(const fs::path& pack) {
  return read_any_pack(pack)
      .and_then([](PackBytes files) -> Result<PackBytes> {
        if (files.empty()) {
          return fail(ErrorKind::invalid, "it has no .toml or .png");
        }
        return files;
      })
      .map_error([&](const Error& cause) {
        return prefixed(fmt::format("cannot read the pack '{}': ", pack.string()), cause);
      });
}

}  // namespace terrapin
