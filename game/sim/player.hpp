// The player: a body, a view, and what is in hand.
#pragma once

#include "sim/content.hpp"
#include "sim/player_animation.hpp"
#include "sim/settings/settings.hpp"
#include "sim/ticks.hpp"
#include "terrapin/physics/body.hpp"
#include "terrapin/voxel/ray.hpp"
#include "terrapin/world/world.hpp"

namespace terrapin::game {

/// What is held during one tick.
struct PlayerInput {
  double forward = 0;  ///< -1..1
  double right = 0;
  bool jump = false;
  bool sprint = false;
  bool sneak = false;
  bool dig = false;  ///< These two repeat what a press began.
  bool place = false;
};

class Player {
 public:
  static constexpr double eye_metres = 1.62;
  static constexpr Reach reach{6};

  void tick(const BlockQuery& world, const PlayerInput& input, const Settings& settings);

  void teleport(const glm::dvec3& position);
  void look(double yaw, double pitch);
  void set_flying(bool on);

  /// `blend` runs from the tick before (0) to the last one (1).
  glm::dvec3 eye(double blend = 1) const;
  RayResult aim(const BlockQuery& world) const;

  /// Turns to its slot, or puts it in the current one.
  void select(BlockId block);
  BlockId held() const { return hotbar[slot]; }
  Holding holding() const { return has_phone_out ? Holding{air, true} : Holding{held()}; }

  Body body;
  double yaw_degrees = 0;
  double pitch_degrees = 0;
  bool flying = false;
  bool sneaking = false;
  bool has_phone_out = false;
  PlayerAnimation animation;
  Hotbar hotbar{};
  int slot = 0;
  int ticks_until_repeat = 0;
  bool just_opened = false;  ///< A held button does not flap a door.
  std::optional<BlockPos>
      sign_to_write;  ///< One that was just placed or clicked, for whoever has a keyboard.

 private:
  glm::dvec3 previous_eye_{0};
  double eye_lag_metres_ = 0;  // after a step up, the eye follows smoothly
};

}  // namespace terrapin::game
