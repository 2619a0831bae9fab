#pragma once

#include <array>
#include <cstdint>
#include <string_view>
#include "terrapin/base/result.hpp"

namespace terrapin::game {

/// What a player may do. Each role includes those before it.
enum class Role : std::uint8_t {
  guest,    ///< Walks, looks and talks.
  builder,  ///< Edits, flies, teleports, claims and saves.
  owner,    ///< Manages players, rolls back, and sets the clock and the game rules.
};
inline constexpr std::array<std::string_view, 3> player_role_names{"guest", "builder", "owner"};
constexpr std::string_view name_of(Role role) {
  return player_role_names[static_cast<int>(role)];
}

/// Fails, naming both roles, unless `held` includes `needed`.
[[nodiscard]] Result<> check_role(Role held, Role needed);

}  // namespace terrapin::game
