// assets/translation, whose files explain each part.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "terrapin/base/result.hpp"

namespace terrapin::content {

struct TranslationTable {
  using Words = std::vector<std::string>;
  using Pairs = std::vector<std::pair<std::string, std::string>>;
  using Map = std::map<std::string, std::string, std::less<>>;

  /// A pattern and its result each.
  struct Rules {
    Pairs rules;
    Map kinds;
  };

  /// As it was compiled in.
  [[nodiscard]] static Result<TranslationTable> builtin();

  Pairs words;
  Rules minecraft;
  Rules exports;
  std::map<std::string, Words, std::less<>> minecraft_properties;  ///< By block, as of 1.20.1.

  Rules old_minecraft;
  Words dyes;
  Map by_old_number;
  Map by_old_name;  ///< The same entries.

  Rules luanti;
  Words luanti_mods;

  Words colours;
  Words clear_colours;
  Words glowing_colours;
  Pairs like;
  Pairs materials;
};

}  // namespace terrapin::content
