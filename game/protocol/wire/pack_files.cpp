#include "protocol/wire/pack_files.hpp"

#include <fmt/format.h>
#include <fstream>
#include "platform/text.hpp"
#include "protocol/wire/keys.hpp"
#include "terrapin/content/content.hpp"

namespace terrapin::game::wire {
namespace {

namespace fs = std::filesystem;

bool is_plain_name(std::string_view name) {
  return (name.ends_with(".toml") || name.ends_with(".png")) && !name.starts_with('.') &&
         name.find_first_of(std::string_view("/\\\0", 3)) == std::string_view::npos;
}

}  // namespace

Result<PackFiles> PackFiles::read(const fs::path& folder) {
  Result<std::map<std::string, std::string>> found = read_pack_files(folder);
  if (!found) {
    return fail(found.error());
  }
  PackFiles pack;
  std::size_t total = 0;
  for (auto& [path, bytes] : *found) {
    const std::string name = lower_case(fs::path(path).filename().string());
    total += bytes.size();
    pack.files.push_back(
        {name.ends_with(".png") ? name : fmt::format("{:04}.toml", pack.files.size()),
         std::move(bytes)});
  }
  if (total > most_bytes || pack.files.size() > most_files) {
    return fail(ErrorKind::too_large,
                fmt::format("the pack '{}' is too large to send: the limit is {} files and {} MiB",
                            folder.string(), most_files, most_bytes >> 20));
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
