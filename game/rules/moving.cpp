#include "rules/moving.hpp"

#include <fmt/format.h>
#include <cassert>
#include <cmath>
#include "terrapin/base/angle.hpp"

namespace terrapin::game {
namespace {

constexpr double eye_catch_up_per_tick = 0.1;
constexpr double most_eye_lag_metres = 1.3;  // so that it stays within the body

}  // namespace

void take_input(PlayerState& player, const Input& input) {
  player.sneaking = input.sneak;
  if (input.look && std::isfinite(input.look->yaw_degrees + input.look->pitch_degrees)) {
    turn(player, input.look->yaw_degrees, input.look->pitch_degrees);
  }
  if (input.slot) {
    player.slot = std::clamp(*input.slot, 0, hotbar_size - 1);
  }
}

void move_player(PlayerState& player, const BlockQuery& world, const Input& input,
                 const GameRules& rules) {
  player.previous_eye = player.eye();
  player.body.step_metres = rules.step_metres;
  player.body.jump_metres = rules.jump_metres;
  const glm::dvec3 steering = look_direction(player.yaw_degrees, 0) * input.forward +
                              look_direction(player.yaw_degrees + 90, 0) * input.right;
  Gait gait{.fly_speed = rules.fly_speed, .gravity = rules.gravity};
  const double haste = rules.walk_speed / gait.walk_speed;
  gait.walk_speed *= haste;
  gait.sprint_speed *= haste;
  gait.sneak_speed *= haste;
  const StepReport report =
      step_body(world, player.body,
                {steering.x, steering.z, input.jump, input.sprint, input.sneak, player.flying},
                gait, tick_seconds);

  const double lag_metres =
      std::min((player.eye_lag_metres + report.climbed_metres) * (1 - eye_catch_up_per_tick),
               most_eye_lag_metres);
  player.eye_lag_metres = lag_metres < 1e-3 ? 0 : lag_metres;
}

void move_unless_held(PlayerState& player, const BlockQuery& world, const Input& input,
                      const GameRules& rules) {
  if (player.is_in_portal) {
    player.previous_eye = player.eye();
  } else if (player.focus.mount() == 0) {
    move_player(player, world, player.focus ? Input() : input, rules);
  }
}

void teleport(PlayerState& player, const glm::dvec3& position) {
  player.body.position = position;
  player.body.velocity = {};
  player.body.grounded = false;
  player.eye_lag_metres = 0;
  player.previous_eye = position + glm::dvec3(0, PlayerState::eye_metres, 0);
}

void turn(PlayerState& player, double yaw_degrees, double pitch_degrees) {
  assert(std::isfinite(yaw_degrees) && std::isfinite(pitch_degrees));
  player.yaw_degrees = yaw_degrees - 360 * std::floor(yaw_degrees / 360);
  player.pitch_degrees = std::clamp(pitch_degrees, -90.0, 90.0);
}

void set_flying(PlayerState& player, bool on) {
  player.body.velocity.y = on == player.flying ? player.body.velocity.y : 0;
  player.flying = on;
}

void select_item(PlayerState& player, Item item) {
  if (const auto index = std::ranges::find(player.hotbar, item) - player.hotbar.begin();
      index < hotbar_size && player.selected() != item) {
    player.slot = static_cast<int>(index);
  }
  player.hotbar[player.slot] = item;
  player.taken_out.reset();
}

// It reaches the ceiling, since all above is resident anyway.
Box simulated_area(const PlayerState& player, const Box& limits, int radius_cells) {
  Box area = box_of(chunk_of(cell_of(player.body.position))).grown(radius_cells);
  area.max.y = limits.max.y;
  return area & limits;
}

Result<> check_position(const Box& limits, const glm::dvec3& position) {
  for (int axis = 0; axis < 3; ++axis) {
    // One may stand on the top of the highest cell, but not beyond the side of the last.
    const double end = limits.max[axis] + 1.0;
    if (position[axis] < limits.min[axis] || position[axis] > end ||
        (position[axis] == end && axis != 1)) {
      return fail(fmt::format("{} {} {} is outside the world, where {} runs from {} to {}",
                              position.x, position.y, position.z, "xyz"[axis], limits.min[axis],
                              limits.max[axis]));
    }
  }
  return {};
}

}  // namespace terrapin::game
