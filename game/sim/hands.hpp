// What the player's buttons do to whatever the crosshair is on. During a focus, they do nothing.
#pragma once

#include "sim/game.hpp"

namespace terrapin::game {

/// Whichever is nearer: with an entity, the block is a miss.
struct Aim {
  RayResult block;
  std::optional<EntityHit> entity;
};
Aim aim(const Game& game);

/// Each says whether it changed a block. Digging kicks a ball, and prods a creature.
bool dig(Game& game);
/// It throws what can be thrown, and otherwise picks a ball up. Unless the player sneaks, it opens
/// a door, and starts writing on a sign.
bool place(Game& game);
void pick(Game& game);
void toggle_phone(Game& game);

/// Each tick: a held button repeats what it began.
void repeat_hands(Game& game, const PlayerInput& input);

}  // namespace terrapin::game
