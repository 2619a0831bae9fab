// How a player moves and turns. A server runs this, and a client can too, to predict it.
#pragma once

#include "protocol/input.hpp"
#include "protocol/snapshot.hpp"
#include "rules/ticks.hpp"

namespace terrapin::game {

inline constexpr int usual_simulated_cells = 96;

/// Takes the look, the slot and sneaking, which need no tick. What is out of range is clamped or
/// ignored.
void take_input(PlayerState& player, const Input& input);
/// One tick of walking, swimming or flying.
void move_player(PlayerState& player, const BlockQuery& world, const Input& input,
                 const GameRules& rules);

/// The same, unless a portal or a mount holds the player. During any other focus they only fall.
void move_unless_held(PlayerState& player, const BlockQuery& world, const Input& input,
                      const GameRules& rules);

void teleport(PlayerState& player, const glm::dvec3& position);
void turn(PlayerState& player, double yaw_degrees, double pitch_degrees);
void set_flying(PlayerState& player, bool on);
/// Turns the hotbar to its slot, or else puts it in the current one.
void select_item(PlayerState& player, Item item);

/// The land in which liquids flow and creatures move for this player's sake.
Box simulated_area(const PlayerState& player, const Box& limits,
                   int radius_cells = usual_simulated_cells);

/// Fails, naming the position, unless a body may stand there.
[[nodiscard]] Result<> check_position(const Box& limits, const glm::dvec3& position);

}  // namespace terrapin::game
