// The settings that belong to the server, and hold for all its players.
#pragma once

#include <span>
#include <string_view>
#include "protocol/snapshot.hpp"

namespace terrapin::game {

inline constexpr double least_fly_speed = 1;
inline constexpr double most_fly_speed = 500;

struct GameRule {
  std::string_view key;
  double GameRules::*member;
  double least;
  double most;
  std::string_view unit;
  std::string_view label;
  std::string_view meaning;
};

std::span<const GameRule> all_game_rules();
/// Changes nothing if there is no such key, or the value is out of its range.
[[nodiscard]] Result<> set_rule(GameRules& rules, std::string_view key, double value);

}  // namespace terrapin::game
