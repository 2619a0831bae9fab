#include "sim/player.hpp"

#include <algorithm>
#include <cmath>

#include "terrapin/base/angle.hpp"

namespace terrapin::game {
namespace {

constexpr double eye_catch_up_per_tick = 0.1;
constexpr double most_eye_lag_metres = 1.3;  // so that it stays within the body

}  // namespace

void Player::tick(const BlockQuery& world, const PlayerInput& input, const Settings& settings) {
  previous_eye_ = eye();
  body.step_metres = settings.step_metres;
  body.jump_metres = settings.jump_metres;
  const glm::dvec3 steering = look_direction(yaw_degrees, 0) * input.forward +
                              look_direction(yaw_degrees + 90, 0) * input.right;
  Gait gait{.fly_speed = settings.fly_speed, .gravity = settings.gravity};
  const double haste = settings.walk_speed / gait.walk_speed;
  gait.walk_speed *= haste;
  gait.sprint_speed *= haste;
  gait.sneak_speed *= haste;
  const StepReport report = step_body(
      world, body, {steering.x, steering.z, input.jump, input.sprint, input.sneak, flying}, gait,
      tick_seconds);

  eye_lag_metres_ = std::min(
      (eye_lag_metres_ + report.climbed_metres) * (1 - eye_catch_up_per_tick), most_eye_lag_metres);
  eye_lag_metres_ = eye_lag_metres_ < 1e-3 ? 0 : eye_lag_metres_;
}

void Player::teleport(const glm::dvec3& position) {
  body.position = position;
  body.velocity = {};
  body.grounded = false;
  eye_lag_metres_ = 0;
  previous_eye_ = position + glm::dvec3(0, eye_metres, 0);
}

void Player::look(double yaw, double pitch) {
  yaw_degrees = yaw - 360 * std::floor(yaw / 360);
  pitch_degrees = std::clamp(pitch, -90.0, 90.0);
}

void Player::set_flying(bool on) {
  body.velocity.y = on == flying ? body.velocity.y : 0;
  flying = on;
}

glm::dvec3 Player::eye(double blend) const {
  const glm::dvec3 now = body.position + glm::dvec3(0, eye_metres - eye_lag_metres_, 0);
  return now + (previous_eye_ - now) * (1 - blend);
}

RayResult Player::aim(const BlockQuery& world) const {
  // With a liquid in hand one can dig liquids too, unless one is under.
  const auto is_liquid = [&](BlockId block) {
    return world.blocks().traits(block).surface == Surface::liquid;
  };
  const bool scoops = is_liquid(held()) && !is_liquid(BlockCursor(world).at(cell_of(eye())).block);
  return reach.aim(world, eye(), look_direction(yaw_degrees, pitch_degrees),
                   scoops ? Liquids::hit : Liquids::pass);
}

void Player::select(BlockId block) {
  if (const auto index = std::ranges::find(hotbar, block) - hotbar.begin();
      index < hotbar_size && held() != block) {
    slot = static_cast<int>(index);
  }
  hotbar[slot] = block;
  has_phone_out = false;
}

}  // namespace terrapin::game
