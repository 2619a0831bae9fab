// assets/translation.toml, which explains each part.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "terrapin/base/result.hpp"

namespace terrapin::content {

struct TranslationTable {
  using Pairs = std::vector<std::pair<std::string, std::string>>;
  using Map = std::map<std::string, std::string, std::less<>>;

  /// As it was compiled in.
  [[nodiscard]] static Result<TranslationTable> builtin();

  std::string colours;
  Pairs words;
  Pairs like;
  Pairs materials;
  Map same;
  Map minecraft;
  Map legacy;
};

}  // namespace terrapin::content
