#pragma once

#include "protocol/events.hpp"

namespace terrapin::game {

/// The sounds of one player's feet.
class Footsteps {
 public:
  /// Each tick: a step, a landing, a splash or nothing.
  std::optional<SoundEvent> follow(const BlockQuery& world, const Content& content,
                                   const PlayerState& player);

 private:
  double last_step_metres_ = 0;
  double falling_speed_ = 0;
  bool was_wet_ = false;
};

}  // namespace terrapin::game
