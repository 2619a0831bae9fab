// Words as people type them. The content library and the game each compile this; it is no part of
// the public API.
#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <vector>

#include "terrapin/base/result.hpp"
#include "terrapin/base/spelling.hpp"

namespace terrapin {

inline std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& letter : lower) {
    letter = letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
  }
  return lower;
}

/// Without the spaces around each part.
inline std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> parts;
  for (std::size_t start = 0; start <= text.size(); start += parts.back().size() + 1) {
    parts.push_back(text.substr(start, text.find(separator, start) - start));
  }
  for (std::string_view& part : parts) {
    part.remove_prefix(std::min(part.find_first_not_of(' '), part.size()));
    part = part.substr(0, part.find_last_not_of(' ') + 1);
  }
  return parts;
}

/// The index of the choice, in any letter case. `what` names the value in the error.
[[nodiscard]] inline Result<int> parse_choice(std::string_view text, std::string_view what,
                                              std::span<const std::string_view> choices) {
  const auto found = std::ranges::find(choices, lower_case(text));
  if (found != choices.end()) {
    return static_cast<int>(found - choices.begin());
  }
  const std::string hint = suggest(text, choices);
  return fail(ErrorKind::not_found,
              fmt::format("unknown {} '{}'{}", what, text,
                          hint.empty() ? "; choose from " + join(choices) : hint));
}

}  // namespace terrapin
