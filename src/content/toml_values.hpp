// Reading values from TOML, with mistakes reported at their line.
#pragma once

#include <fmt/format.h>
#include <toml++/toml.h>
#include <iterator>
#include <sstream>

#include "common/words.hpp"

namespace terrapin::content {

using Names = std::initializer_list<std::string_view>;

/// Mistakes leave by the parser's own exception, which carries their place.
[[noreturn]] inline void refuse(const toml::node& where, const std::string& why) {
  throw toml::parse_error(why.c_str(), where.source());
}

template <class T>
T accept(const toml::node& where, Result<T> result) {
  if (!result) {
    refuse(where, result.error().message);
  }
  return std::move(*result);
}

/// Without `keys`, any are allowed.
inline const toml::table& as_table(const toml::node& node, Names keys = {}) {
  if (!node.is_table()) {
    refuse(node, "expected a table");
  }
  if (keys.size() > 0) {
    for (const auto& [key, value] : *node.as_table()) {
      accept(value, parse_choice(key.str(), "key", keys));
    }
  }
  return *node.as_table();
}

inline const toml::node& required(const toml::table& table, std::string_view key) {
  if (!table.contains(key)) {
    refuse(table, fmt::format("'{}' is missing", key));
  }
  return *table.get(key);
}

inline const toml::array& as_array(const toml::node& node, std::size_t least, std::size_t most) {
  if (!node.is_array() || node.as_array()->size() < least || node.as_array()->size() > most) {
    refuse(node, least == most ? fmt::format("expected a list of {}", most)
                               : fmt::format("expected a list of {} to {}", least, most));
  }
  return *node.as_array();
}

inline std::string as_text(const toml::node& node) {
  if (!node.is_string()) {
    refuse(node, "expected text in quotes");
  }
  return node.as_string()->get();
}

/// Of a text, over any number of lines.
inline std::vector<std::string> as_words(const toml::node& node) {
  std::istringstream text(as_text(node));
  return {std::istream_iterator<std::string>(text), {}};
}

inline std::uint8_t as_number(const toml::node& node, int least, int most) {
  const std::optional<std::int64_t> value = node.value_exact<std::int64_t>();
  if (!value || *value < least || *value > most) {
    refuse(node, fmt::format("expected a whole number from {} to {}", least, most));
  }
  return static_cast<std::uint8_t>(*value);
}

inline bool flag(const toml::table& table, std::string_view key) {
  const toml::node* node = table.get(key);
  if (node != nullptr && !node->is_boolean()) {
    refuse(*node, "expected true or false");
  }
  return node != nullptr && node->as_boolean()->get();
}

inline double as_real(const toml::node& node, double least, double most) {
  const double value = node.value<double>().value_or(least - 1);
  if (value >= least && value <= most) {
    return value;
  }
  refuse(node, fmt::format("expected a number from {} to {}", least, most));
}

}  // namespace terrapin::content
