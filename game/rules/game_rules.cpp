#include "rules/game_rules.hpp"

#include <fmt/format.h>

namespace terrapin::game {

std::span<const GameRule> all_game_rules() {
  using R = GameRules;
  static constexpr std::array rules{
      GameRule{"sky.day_minutes", &R::day_minutes, 0.1, 1440, "min", "Day length",
               "how long a day and a night last"},
      GameRule{"player.gravity", &R::gravity, 1, 100, "m/s²", "Gravity",
               "how fast the player falls"},
      GameRule{"player.walk_speed", &R::walk_speed, 0.5, 50, "m/s", "Walking",
               "sprinting and sneaking follow it"},
      GameRule{"player.step_height", &R::step_metres, 0, 4, "m", "Step",
               "what is walked up without jumping"},
      GameRule{"player.jump_height", &R::jump_metres, 0, 50, "m", "Jump", "how high it goes"},
      GameRule{"player.fly_speed", &R::fly_speed, least_fly_speed, most_fly_speed, "m/s", "Flying",
               "sprinting triples it"},
  };
  return rules;
}

Result<> set_rule(GameRules& rules, std::string_view key, double value) {
  const auto rule = std::ranges::find(all_game_rules(), key, &GameRule::key);
  if (rule == all_game_rules().end()) {
    return fail(fmt::format("'{}' is no game rule", key));
  }
  if (!std::isfinite(value) || value < rule->least || value > rule->most) {
    return fail(
        fmt::format("{} must be from {} to {}, not {}", key, rule->least, rule->most, value));
  }
  rules.*rule->member = value;
  return {};
}

}  // namespace terrapin::game
