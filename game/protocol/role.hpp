#pragma once

#include <cstdint>
#include <string_view>
#include "terrapin/base/result.hpp"

namespace terrapin::game {

/// What a player may do. Each role includes those before it.
enum class Role : std::uint8_t {
  guest,    ///< Walks and looks.
  builder,  ///< Edits, flies, teleports and saves.
  owner,    ///< Sets the clock and the game rules.
};

/// Fails, naming both roles, unless `held` includes `needed`.
[[nodiscard]] Result<> check_role(Role held, Role needed);

}  // namespace terrapin::game
