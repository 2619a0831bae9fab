// The content library and the game each compile this; it is no part of the public API.
#pragma once

#include <fmt/format.h>

#include <filesystem>
#include <fstream>

#include "terrapin/base/line_reader.hpp"
#include "terrapin/base/result.hpp"

namespace terrapin {

inline constexpr std::uintmax_t most_text_bytes = 1 << 20;

inline Error too_long_text(std::string_view name) {
  return {fmt::format("cannot read '{}': it is longer than {} bytes", name, most_text_bytes),
          ErrorKind::too_large};
}

/// As UTF-8 with plain line endings, however an editor saved it.
inline std::string read_lines(std::istream& stream) {
  std::string text;
  LineReader reader(stream);
  while (const std::optional<std::string> line = reader.next()) {
    text.append(*line).push_back('\n');
  }
  return text;
}

/// The same from a file.
[[nodiscard]] inline Result<std::string> read_text(const std::filesystem::path& path) {
  std::error_code error;
  if (const std::uintmax_t bytes = std::filesystem::file_size(path, error);
      !error && bytes > most_text_bytes) {
    return fail(too_long_text(path.string()));
  }
  std::ifstream file(path, std::ios::binary);
  if (error || !file) {
    return fail(ErrorKind::io,
                fmt::format("cannot read '{}': {}", path.string(),
                            error ? error.message() : std::generic_category().message(errno)));
  }
  return read_lines(file);
}

}  // namespace terrapin
