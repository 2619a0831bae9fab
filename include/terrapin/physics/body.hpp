// Upright boxes that walk, swim and fly among blocks. A body is a plain value that you own.
//
// Positions are kept on a grid of 2^-22 m, on which doubles add exactly anywhere in a world. So a
// body rests flush against a wall, and a walk is the same, to the bit, wherever it is made.
#pragma once

#include <glm/vec3.hpp>
#include <optional>

#include "terrapin/voxel/block_query.hpp"

namespace terrapin {

struct Body {
  glm::dvec3 position{0};  ///< The middle of its underside.
  glm::dvec3 velocity{0};
  double width_metres = 0.6;
  double height_metres = 1.8;
  double step_metres = 1;    ///< What it walks up, from the ground only.
  double jump_metres = 2.2;  ///< How far a jump lifts it. With none, it steps out of water instead.
  bool grounded = false;
  bool penned = false;  ///< To it, a barrier such as a fence is higher than any jump.

  /// The cells that it is in, not counting those that it only touches.
  Box cells() const;
};

/// In metres and seconds.
struct Gait {
  double walk_speed = 4.5;
  double sprint_speed = 7.5;
  double sneak_speed = 1.5;
  double swim_speed = 2.8;
  double fly_speed = 12;  ///< Sprinting triples it.
  double gravity = 30;
  double climb_speed = 2.6;  ///< On ladders; 0 for none.
  double current_speed = 2;  ///< At which flowing liquid carries it.
};

/// What a body's mind or player wants during one step.
struct Intent {
  double east = 0;  ///< With `south`, a direction; lengths beyond 1 count as 1.
  double south = 0;
  bool jump = false;  ///< Rises when swimming, flying or on a ladder.
  bool sprint = false;
  bool sneak = false;  ///< Stops at edges and on ladders; sinks when swimming or flying.
  bool fly = false;
};

struct StepReport {
  double climbed_metres = 0;  ///< It stepped up this much at once, for a camera to ease over.
  bool bumped = false;        ///< Something stopped it sideways.
  bool swimming = false;
  /// Unless null, it says which argument had a number that is not finite. The body is then as it
  /// was.
  const char* error = nullptr;
};

/// Sweeps the body one axis at a time, so nothing is too fast to be stopped. Unloaded ground and
/// the world's limits hold it; it can stand on the topmost cells, but rise no further.
StepReport step_body(const BlockQuery& world, Body& body, const Intent& intent, const Gait& gait,
                     double step_seconds);

/// Whether it is all in loaded cells of the world, and in no solid block.
bool has_room(const BlockQuery& world, const Body& body);

/// Its own position if it has room there. Otherwise the nearest that does, on the floor of a cell
/// within `radius_cells`.
std::optional<glm::dvec3> find_room(const BlockQuery& world, const Body& body, int radius_cells);

}  // namespace terrapin
