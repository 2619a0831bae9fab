#pragma once

#include <future>
#include <memory>
#include "protocol/input.hpp"
#include "server/footsteps.hpp"

namespace terrapin::game {

class Level;

/// The server's whole player. A client sees only the state.
struct Player : PlayerState {
  /// It keeps the level open. Only `enter_level` and `leave_level` change it.
  std::shared_ptr<Level> level;
  std::optional<AreaId> area;  ///< What that level simulates for them, from their first tick in it.

  Input input;  ///< The latest.
  std::optional<double> own_fly_speed;
  int ticks_until_repeat = 0;
  bool just_opened = false;      ///< A held button does not flap a door.
  double mount_yaw_degrees = 0;  ///< A tick ago. The rider turns with it.
  Footsteps footsteps;

  bool was_in_special_block = false;
  int backing_ticks_left =
      0;  ///< After a portal. While they last, one cannot back into such a block.
  std::optional<BlockPos> entered_portal;  ///< In this tick. The session makes a job of it.

  /// The sign that they are typing on, and its step, which each further letter is added to.
  std::optional<std::pair<BlockPos, StepId>> typing;
  bool is_waiting_to_undo = false;  ///< Or to redo, behind another job.
  std::future<Result<>> backup;     ///< The one that is being written for them, if any.
  std::vector<Event> events;        ///< That their client has yet to receive.
};

}  // namespace terrapin::game
