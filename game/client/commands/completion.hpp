// Finishing a half-typed console command, from the commands' own usage lines.
#pragma once

#include <string>
#include <vector>

#include "client/commands/console.hpp"

namespace terrapin::game {

struct Completion {
  std::string line;  ///< As far as all the choices agree.
  /// For its last word. Where that is a number or free text, the command's usage instead.
  std::vector<std::string> choices;
};

Completion complete_line(const Console& console, std::string_view line);

}  // namespace terrapin::game
