// Riding a creature, watching one, and standing still at a screen. The camera is the client's.
#pragma once

#include "protocol/snapshot.hpp"
#include "rules/creatures/creature.hpp"
#include "server/player.hpp"

namespace terrapin::game {

/// Rides it if it can be ridden, and otherwise watches it. Nobody else may be riding it.
void focus_on(Player& player, Creature& creature);
/// On the one under the crosshair. It does nothing if there is none, or there is a focus already.
[[nodiscard]] Result<> focus_on_aimed_creature(Player& player);
/// It refuses a rider who has no room to get off.
[[nodiscard]] Result<> leave_focus(Player& player);
/// Where the player is, and with a cut of the camera.
void drop_focus(Player& player);

/// In place of walking, before the entities move. False if there is no focus to take the input.
bool steer_focus(Player& player, const GameRules& rules);
/// After they have moved. A rider's own body goes along, so that streaming and saving follow.
void follow_mount(Player& player);

}  // namespace terrapin::game
