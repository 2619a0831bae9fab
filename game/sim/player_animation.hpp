// The pose of the player's arms and legs. It follows the game tick by tick, and changes nothing in
// it.
#pragma once

#include "sim/creatures/puppet.hpp"
#include "terrapin/voxel/block_table.hpp"

namespace terrapin::game {

class Player;

/// What a hand can hold.
struct Holding {
  BlockId block = air;
  bool is_phone = false;

  friend bool operator==(Holding, Holding) = default;
};

struct PlayerAnimation {
  void tick(const Player& player, bool is_attending, bool is_riding);
  void swing() { swung = swung < 0.5F ? swung : 0; }

  Stance stance;
  /// One thing goes down to the pocket before the next comes up.
  Holding shown;
  float raised = 1;   ///< These are 0..1.
  float squared = 0;  ///< The phone is before the eyes.
  float swung = 1;    ///< How far through a swing of the arm.
  float seated = 0;
};

}  // namespace terrapin::game
