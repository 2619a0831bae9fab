#pragma once

#include <optional>

namespace terrapin::game {

struct LookAngles {
  double yaw_degrees = 0;
  double pitch_degrees = 0;
};

/// The player's controls. The movement and the buttons stay held, tick after tick, until the next
/// Input. A look or a slot takes effect at once, so a click lands where the player saw it.
struct Input {
  double forward = 0;  ///< -1..1
  double right = 0;
  bool jump = false;
  bool sprint = false;
  bool sneak = false;
  bool dig = false;  ///< These two repeat what a Press began.
  bool place = false;
  std::optional<LookAngles> look;
  std::optional<int> slot;
};

}  // namespace terrapin::game
