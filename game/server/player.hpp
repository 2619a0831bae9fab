#pragma once

#include <memory>
#include "protocol/input.hpp"
#include "rules/footsteps.hpp"
#include "rules/glide.hpp"
#include "rules/hands.hpp"
#include "server/saving/disk_work.hpp"

namespace terrapin::game {

class Level;

enum class Seat : std::uint8_t {
  local,
  remote,   ///< They move a tick for each input that their client sends, and at no other time.
  console,  ///< Of a server: it has a place, but no body, and is not saved.
};

/// The server's whole player. A client sees only the state.
struct Player : PlayerState {
  bool is_remote() const { return seat != Seat::local; }

  Seat seat = Seat::local;
  EntityId number = 0;  ///< No other session has had it.
  bool is_muted = false;
  std::optional<std::string> dismissal;  ///< Why they must leave; their connection sees to that.
  /// The most that one command may touch, so that it holds up nobody else.
  std::optional<std::int64_t> command_cells;
  ShownPlayer shown;  ///< A remote one, as a local one sees them.

  /// It keeps the level open. Only `enter_level` and `leave_level` change it.
  std::shared_ptr<Level> level;
  std::optional<AreaId> area;  ///< What that level simulates for them, from their first tick in it.

  Input input;  ///< The latest.
  std::optional<double> own_fly_speed;
  ButtonRepeat repeat;
  double mount_yaw_degrees = 0;  ///< A tick ago. The rider turns with it.
  Footsteps footsteps;

  bool was_in_special_block = false;
  int backing_ticks_left =
      0;  ///< After a portal. While they last, one cannot back into such a block.
  std::optional<BlockPos> entered_portal;  ///< In this tick. The session makes a job of it.

  /// The sign that they are typing on, and its step, which each further letter is added to.
  std::optional<std::pair<BlockPos, StepId>> typing;
  StepId stroke = 0;       ///< Their last edit, if a brush made it.
  std::vector<bool> mask;  ///< By BlockId: what their commands may change. Empty, anything.
  bool is_waiting_to_undo = false;  ///< Or to redo, behind another job.
  /// What their last job has left to another thread. The session holds its answer back till then.
  DiskWork disk_work;
  DiskWork backup;            ///< Their latest.
  std::vector<Event> events;  ///< That their client has yet to receive.
};

}  // namespace terrapin::game
