// Text as people save it. A reader is for one thread at a time, and its stream must outlive it.
#pragma once

#include <cstdint>
#include <istream>
#include <optional>
#include <string>

#include "terrapin/base/result.hpp"

namespace terrapin {

void append_utf8(std::string& text, char32_t code);

/// Reads text as editors save it: UTF-8, or UTF-16 with its byte-order mark; any line endings. It
/// never reads past the line that it returns, so it can sit on a pipe.
class LineReader {
 public:
  explicit LineReader(std::istream& input) : input_(input) {}

  /// In UTF-8, without its ending. Nothing at the end of the input.
  std::optional<std::string> next();
  /// The same, but it fails as soon as the line is longer than that, as in a file that is no text.
  [[nodiscard]] Result<std::optional<std::string>> next_within(std::size_t most_bytes);

 private:
  enum class Encoding : std::uint8_t { unknown, utf8, utf16_little, utf16_big };

  void detect_encoding();
  int next_unit();

  std::istream& input_;
  Encoding encoding_ = Encoding::unknown;
  bool after_return_ = false;
};

}  // namespace terrapin
