// What a player's buttons do to whatever the crosshair is on, and what their body sets off. Items
// and special blocks act through here. During a focus, hands do nothing.
#pragma once

#include "rules/aiming.hpp"
#include "server/player.hpp"

namespace terrapin::game {

Aim aim_of(const Player& player);

/// Fails for a guest. It also fails while an undo waits, which would otherwise take the new edit
/// back.
[[nodiscard]] Result<> check_may_use_hands(const Player& player);
/// These two say whether they changed a block, and fail in another's claim. Digging kicks a ball,
/// and prods a creature.
[[nodiscard]] Result<bool> dig(Player& player);
[[nodiscard]] Result<bool> place(Player& player);
void toggle_phone(Player& player);

/// Each tick: a held button repeats what it began.
void repeat_hands(Player& player);

/// The cell of a block with an `on_enter` that the middle of the player is in.
std::optional<BlockPos> find_touched_special_block(const Player& player);
/// Each tick: sets that block off, if the player has just come into it.
void enter_special_block(Player& player);

}  // namespace terrapin::game
