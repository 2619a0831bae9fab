#include "protocol/wire/pack_files.hpp"

#include <fmt/format.h>
#include <fstream>
#include <set>
#include "platform/private_files.hpp"
#include "platform/text.hpp"
#include "protocol/wire/keys.hpp"

namespace terrapin::game::wire {
namespace {

namespace fs = std::filesystem;

bool is_plain_name(std::string_view name) {
  return (name.ends_with(".toml") || name.ends_with(".png")) && !name.starts_with('.') &&
         name.find_first_of(std::string_view("/\\\0", 3)) == std::string_view::npos;
}

// In the order of their paths.
std::set<std::string> list_pack(const fs::path& folder, std::error_code& error) {
  std::set<std::string> paths;
  for (fs::recursive_directory_iterator entry(folder, error);
       !error && entry != fs::recursive_directory_iterator(); entry.increment(error)) {
    const std::string name = lower_case(entry->path().filename().string());
    if (entry.depth() > 0 || name.starts_with('.')) {
      entry.disable_recursion_pending();
    }
    if (is_plain_name(name)) {
      paths.insert(entry->path().string());
    }
  }
  return paths;
}

}  // namespace

Result<PackFiles> PackFiles::read(const fs::path& folder) {
  PackFiles pack;
  std::error_code error;
  std::size_t total = 0;
  for (const fs::path path : list_pack(folder, error)) {
    const Result<std::optional<std::string>> bytes = read_file_if_any(path);
    if (!bytes) {
      return fail(bytes.error());
    }
    const std::string name = lower_case(path.filename().string());
    pack.files.push_back(
        {name.ends_with(".png") ? name : fmt::format("{:04}.toml", pack.files.size()),
         bytes->value_or("")});
    total += pack.files.back().bytes.size();
    if (total > most_bytes || pack.files.size() > most_files) {
      return fail(
          ErrorKind::too_large,
          fmt::format("the pack '{}' is too large to send: the limit is {} files and {} MiB",
                      folder.string(), most_files, most_bytes >> 20));
    }
  }
  if (error) {
    return fail(ErrorKind::io,
                fmt::format("cannot read the pack '{}': {}", folder.string(), error.message()));
  }
  return pack;
}

std::string PackFiles::id() const {
  std::string digests;
  for (const auto& [name, bytes] : files) {
    digests += sha256(name) + sha256(bytes);
  }
  return sha256(digests);
}

Result<> PackFiles::write(const fs::path& folder) const {
  if (!std::ranges::all_of(files, is_plain_name, &File::name)) {
    return fail(ErrorKind::invalid, "the server's pack has a file that is no .toml or .png");
  }
  const fs::path partial = fs::path(folder).concat("." + make_secret());
  std::error_code error;
  bool is_written = fs::create_directories(partial, error);
  for (const auto& [name, bytes] : files) {
    is_written = is_written && (std::ofstream(partial / name, std::ios::binary) << bytes).flush();
  }
  if (is_written) {
    fs::rename(partial, folder, error);  // another program may have been quicker
  }
  fs::remove_all(partial, error);
  return fs::is_directory(folder, error)
             ? Result<>()
             : fail(ErrorKind::io,
                    fmt::format("cannot keep the server's pack in '{}'", folder.string()));
}

}  // namespace terrapin::game::wire
