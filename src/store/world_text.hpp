// The words of a world's text form; docs/world-file.md gives its lines.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "terrapin/base/result.hpp"

namespace terrapin::store {

inline constexpr std::string_view text_heading = "terrapin-world";

/// In the history, in the place of a block.
inline constexpr std::string_view as_generated_word = "-";

/// Any bytes as one word of UTF-8 on one line, in quotes unless it is a plain name.
std::string as_word(std::string_view bytes);

struct Word {
  std::string text;
  bool was_quoted = false;
};
/// One that starts with # begins a comment.
[[nodiscard]] Result<std::vector<Word>> words_of(std::string_view line);

}  // namespace terrapin::store
