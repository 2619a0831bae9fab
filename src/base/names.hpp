#pragma once

#include <algorithm>
#include <string>
#include <string_view>

namespace terrapin {

/// Lower-case letters, digits and underscores, and at least one.
inline bool is_plain_name(std::string_view text) {
  return !text.empty() &&
         text.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_") == std::string_view::npos;
}

/// One of our own names, as a person may have typed it: in any case, and after a slash.
inline std::string as_name(std::string word) {
  std::ranges::transform(word, word.begin(), [](char c) {
    return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
  });
  word.erase(word.find_last_not_of(" \t") + 1).erase(0, word.find_first_not_of(" \t/"));
  return word;
}

}  // namespace terrapin
