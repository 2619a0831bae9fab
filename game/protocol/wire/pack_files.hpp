// A pack as data, for a server to send and a client to keep.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "terrapin/base/result.hpp"

namespace terrapin::game::wire {

struct PackFiles {
  static constexpr std::size_t most_packs = 32;
  static constexpr std::size_t most_files = 4096;
  static constexpr std::size_t most_bytes = 24 << 20;  ///< Of one pack.

  struct File {
    std::string name;  ///< A number and .toml, which keeps the tables' order; or a texture's .png.
    std::string bytes;
  };

  /// The files that Content::load would read.
  [[nodiscard]] static Result<PackFiles> read(const std::filesystem::path& folder);
  /// A SHA-256 of all of it, in hexadecimal.
  std::string id() const;
  /// Into a new folder, which appears whole or not at all. A name that `read` would not give is
  /// refused, so nothing can be written elsewhere.
  [[nodiscard]] Result<> write(const std::filesystem::path& folder) const;

  std::vector<File> files;
};

}  // namespace terrapin::game::wire
