// The content library and the game each compile this; it is no part of the public API.
#pragma once

#include <fmt/format.h>

#include <filesystem>
#include <fstream>

#include "terrapin/base/line_reader.hpp"
#include "terrapin/base/result.hpp"

namespace terrapin {

/// As UTF-8 with plain line endings, however an editor saved it.
[[nodiscard]] inline Result<std::string> read_text(const std::filesystem::path& path) {
  constexpr std::uintmax_t most_text_bytes = 1 << 20;
  std::error_code error;
  if (const std::uintmax_t bytes = std::filesystem::file_size(path, error);
      !error && bytes > most_text_bytes) {
    return fail(ErrorKind::too_large, fmt::format("cannot read '{}': it is longer than {} bytes",
                                                  path.string(), most_text_bytes));
  }
  std::ifstream file(path, std::ios::binary);
  if (error || !file) {
    return fail(ErrorKind::io,
                fmt::format("cannot read '{}': {}", path.string(),
                            error ? error.message() : std::generic_category().message(errno)));
  }
  std::string text;
  LineReader reader(file);
  while (const std::optional<std::string> line = reader.next()) {
    text.append(*line).push_back('\n');
  }
  return text;
}

}  // namespace terrapin
