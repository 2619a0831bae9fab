// Wording for error messages. Any thread may call.
#pragma once

#include <span>
#include <string>
#include <string_view>

namespace terrapin {

/// The tail for a message about an unknown word: "; did you mean 'stone'?", or nothing when none of
/// the known words is close.
std::string suggest(std::string_view word, std::span<const std::string_view> known);

/// The words, with `separator` between each two.
template <class Words>
std::string join(const Words& words, std::string_view separator = ", ") {
  std::string text{};
  std::string_view gap{};
  for (const auto& word : words) {
    text.append(gap).append(word);
    gap = separator;
  }
  return text;
}

}  // namespace terrapin
