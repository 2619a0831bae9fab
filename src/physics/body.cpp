#include "terrapin/physics/body.hpp"

#include <algorithm>
#include <cmath>

#include "physics/sweep.hpp"
#include "terrapin/voxel/liquid.hpp"

namespace terrapin {
namespace {

using physics::grain_metres;
using physics::Obstacle;
using physics::Sweeper;
using physics::to_grain;

// How fast velocity closes on what is wanted, as a share of the difference each second.
constexpr double ground_grip = 18;
constexpr double air_grip = 6;
constexpr double water_grip = 6;
constexpr double flight_grip = 9;

constexpr double terminal_speed = 70;
constexpr double sinking_speed = 0.7;
constexpr double sneak_drop_metres = 0.6;  // a deeper drop is an edge

// A body swims when liquid is over this share of its height, and can leap out until over this one.
constexpr double waist = 0.4;
constexpr double chin = 0.8;

double approach(double value, double wanted, double grip, double step_seconds) {
  const double next = value + (wanted - value) * std::min(grip * step_seconds, 1.0);
  return std::abs(wanted - next) < 1e-3 ? wanted : next;
}

// What the liquid that a body stands or swims in does to it.
struct Wading {
  double pace = 1;
  glm::dvec3 drift{0};
};

Wading wade(BlockCursor& cursor, const Body& body, const Gait& gait) {
  const BlockId liquid = liquid_at(cursor, body.position);
  if (liquid == air) {
    return {};
  }
  const double pace = cursor.blocks().traits(liquid).liquid.wading;
  return {pace, current_at(cursor, cell_of(body.position)) * (gait.current_speed * pace)};
}

void steer(Body& body, const Intent& intent, const Gait& gait, bool swimming, const Wading& wading,
           double step_seconds) {
  double speed = (intent.sprint ? gait.sprint_speed : gait.walk_speed) * wading.pace;
  double grip = body.grounded ? ground_grip : air_grip;
  const double lift = (intent.jump ? 1 : 0) - (intent.sneak ? 1 : 0);
  if (intent.fly) {
    speed = gait.fly_speed * (intent.sprint ? 3 : 1);
    grip = flight_grip;
    body.velocity.y = approach(body.velocity.y, lift * speed, grip, step_seconds);
  } else if (swimming) {
    speed *= gait.swim_speed / gait.walk_speed;
    grip = water_grip;
    body.velocity.y = approach(
        body.velocity.y, wading.drift.y + (lift == 0 ? -sinking_speed * wading.pace : lift * speed),
        grip, step_seconds);
  } else if (intent.sneak) {
    speed = gait.sneak_speed * wading.pace;
  }
  speed /= std::max(std::sqrt(intent.east * intent.east + intent.south * intent.south), 1.0);
  body.velocity.x =
      approach(body.velocity.x, intent.east * speed + wading.drift.x, grip, step_seconds);
  body.velocity.z =
      approach(body.velocity.z, intent.south * speed + wading.drift.z, grip, step_seconds);
}

// Goes up, along and down again. True if that got the body further than it is.
bool climb(Sweeper& sweeper, Body& body, glm::dvec3 from, int axis, double metres) {
  const double floor_y = from.y;
  sweeper.slide(from, 1, body.step_metres);
  sweeper.slide(from, axis, metres);
  const bool lands = sweeper.slide(from, 1, floor_y - from.y) == Obstacle::solid;
  if (!lands || sweeper.met_barrier() || from[axis] == body.position[axis]) {
    return false;
  }
  body.position = from;
  return true;
}

// True if something stopped it.
bool move_sideways(Sweeper& sweeper, Body& body, int axis, bool careful, bool can_step,
                   double step_seconds) {
  const glm::dvec3 from = body.position;
  const double metres = body.velocity[axis] * step_seconds;
  const Obstacle obstacle = sweeper.slide(body.position, axis, metres);
  const bool climbed =
      can_step && obstacle == Obstacle::solid && climb(sweeper, body, from, axis, metres);
  const bool bumped = obstacle != Obstacle::none && !climbed;
  const bool at_edge =
      careful && body.grounded && !sweeper.supported(body.position, sneak_drop_metres);
  if (at_edge) {
    body.position = from;
  }
  if (bumped || at_edge) {
    body.velocity[axis] = 0;
  }
  return bumped;
}

// Moves a climber's head out from under a lip, if there is room just beside it. It ends up touching
// the lip's edge, so that pushing on still climbs.
void lean_past_lip(Sweeper& sweeper, Body& body, double rise_metres) {
  if (glm::dvec3 place = body.position; sweeper.slide(place, 1, rise_metres) == Obstacle::none) {
    return;
  }
  for (const Face side : {Face::east, Face::south, Face::west, Face::north}) {
    const int axis = axis_of(side);
    glm::dvec3 place = body.position;
    sweeper.slide(place, axis, (is_positive(side) ? 1 : -1) * physics::thickest_panel_metres);
    if (sweeper.slide(place, 1, rise_metres) == Obstacle::none) {
      sweeper.slide(place, axis, body.position[axis] - place[axis]);
      body.position[axis] = place[axis];
      return;
    }
  }
}

void move_vertically(Sweeper& sweeper, Body& body, double gravity, double step_seconds) {
  // The mean of both ends' speeds follows the parabola exactly, so a jump's height is as set.
  const double before = body.velocity.y;
  body.velocity.y =
      gravity > 0 ? std::max(before - gravity * step_seconds, -terminal_speed) : before;
  if (sweeper.slide(body.position, 1, (before + body.velocity.y) / 2 * step_seconds) !=
      Obstacle::none) {
    body.velocity.y = 0;
  }
}

// Names the first argument that has a number which no step can use; null if none has.
const char* find_unusable(const Body& body, const Intent& intent, const Gait& gait,
                          double step_seconds) {
  const auto sum = [](const glm::dvec3& vector) { return vector.x + vector.y + vector.z; };
  if (!std::isfinite(intent.east) || !std::isfinite(intent.south)) {
    return "the Intent has a number that is not finite";
  }
  if (!std::isfinite(sum(body.position) + sum(body.velocity) + body.width_metres +
                     body.height_metres) ||
      std::isnan(body.step_metres + body.jump_metres)) {
    return "the Body has a number that is not finite";
  }
  if (!std::isfinite(gait.walk_speed + gait.sprint_speed + gait.sneak_speed + gait.swim_speed +
                     gait.fly_speed + gait.gravity + gait.climb_speed + gait.current_speed)) {
    return "the Gait has a number that is not finite";
  }
  return std::isfinite(step_seconds) ? nullptr : "the step's length is not finite";
}

}  // namespace

StepReport step_body(const BlockQuery& world, Body& body, const Intent& intent, const Gait& gait,
                     double step_seconds) {
  if (const char* unusable = find_unusable(body, intent, gait, step_seconds)) {
    return {.error = unusable};
  }
  Sweeper sweeper(world, body);
  if (!sweeper.is_loaded(body.cells())) {
    body.grounded = false;
    return {};
  }
  body.position = {to_grain(body.position.x), to_grain(body.position.y), to_grain(body.position.z)};
  const auto wet_at = [&](double share) {
    return liquid_at(sweeper.cursor(),
                     body.position + glm::dvec3(0, to_grain(body.height_metres * share), 0)) != air;
  };
  const auto stands = [&] {
    return !intent.fly && body.velocity.y <= 0 && sweeper.supported(body.position, grain_metres);
  };
  const double jump_speed = std::sqrt(2 * gait.gravity * body.jump_metres);

  StepReport report{.swimming = !intent.fly && wet_at(waist)};
  body.grounded = stands();
  steer(body, intent, gait, report.swimming,
        intent.fly ? Wading{} : wade(sweeper.cursor(), body, gait), step_seconds);
  if (body.grounded && intent.jump && !report.swimming && jump_speed > 0) {
    body.velocity.y = jump_speed;
    body.grounded = false;
  }

  const double start_y = body.position.y;
  for (const int axis : {0, 2}) {
    report.bumped |=
        move_sideways(sweeper, body, axis, intent.sneak && !report.swimming,
                      body.grounded || (body.jump_metres == 0 && wet_at(0)), step_seconds);
  }
  report.climbed_metres = body.position.y - start_y;
  if (report.swimming && report.bumped && intent.jump && !wet_at(chin)) {
    body.velocity.y = std::max(body.velocity.y, jump_speed);  // out onto the bank
  }

  // On a ladder, pushing against it climbs.
  const bool climbs =
      !intent.fly && !report.swimming && gait.climb_speed > 0 && sweeper.on_ladder(body.cells());
  if (climbs) {
    const double idle = intent.sneak ? 0 : -gait.climb_speed;
    body.velocity.y = report.bumped || intent.jump ? gait.climb_speed : idle;
    if (body.velocity.y > 0) {
      lean_past_lip(sweeper, body, body.velocity.y * step_seconds);
    }
  }

  move_vertically(sweeper, body, intent.fly || report.swimming || climbs ? 0 : gait.gravity,
                  step_seconds);
  body.grounded = stands();
  return report;
}

}  // namespace terrapin
