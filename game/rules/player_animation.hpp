// Moves a player's arms and legs.
#pragma once

#include "protocol/player_state.hpp"

namespace terrapin::game {

/// Once a tick, after the player has moved.
void animate(PlayerState& player, const BlockQuery& world);
void swing_arm(PlayerState& player);

}  // namespace terrapin::game
