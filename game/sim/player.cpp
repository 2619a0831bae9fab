#include "sim/player.hpp"

#include <algorithm>
#include <cmath>

#include "sim/signs.hpp"
#include "terrapin/base/angle.hpp"
#include "terrapin/voxel/block_forms.hpp"

namespace terrapin::game {
namespace {

// The first wait is longer, so that one click is one block.
constexpr int first_repeat_ticks = 36;
constexpr int repeat_ticks = 22;

constexpr double eye_catch_up_per_tick = 0.1;
constexpr double most_eye_lag_metres = 1.3;  // so that it stays within the body

bool carry_out(World& world, std::span<const Placing> plan) {
  Edit edit = world.edit();
  std::int64_t changed = 0;
  for (const Placing& placing : plan) {
    changed += edit.set(placing.cell, placing.block).value_or(0);
  }
  return changed > 0;
}

}  // namespace

void Player::tick(World& world, const PlayerInput& input, const Settings& settings) {
  previous_eye_ = eye();
  body.step_metres = settings.step_metres;
  body.jump_metres = settings.jump_metres;
  const glm::dvec3 wish = look_direction(yaw_degrees, 0) * input.forward +
                          look_direction(yaw_degrees + 90, 0) * input.right;
  const StepReport report =
      step_body(world, body, {wish.x, wish.z, input.jump, input.sprint, input.sneak, flying},
                {.fly_speed = settings.fly_speed}, tick_seconds);

  eye_lag_metres_ = std::min(
      (eye_lag_metres_ + report.climbed_metres) * (1 - eye_catch_up_per_tick), most_eye_lag_metres);
  eye_lag_metres_ = eye_lag_metres_ < 1e-3 ? 0 : eye_lag_metres_;

  sneaking = input.sneak;
  if ((input.dig || (input.place && !just_opened_)) && --ticks_until_repeat_ <= 0) {
    input.dig ? dig(world) : place(world);
    ticks_until_repeat_ = repeat_ticks;
  }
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

bool Player::dig(World& world) {
  ticks_until_repeat_ = first_repeat_ticks;
  const RayResult target = aim(world);
  return target.hit() && world.edit().set(target.cell, air) == 1;
}

bool Player::place(World& world) {
  ticks_until_repeat_ = first_repeat_ticks;
  const RayResult target = aim(world);
  if (!target.hit()) {
    return false;
  }
  if (!sneaking && is_sign(world.blocks(), target.block)) {
    sign_to_write = target.cell;
    return false;
  }
  const std::vector<Placing> opening = plan_opening(world, target.cell);
  just_opened_ = !sneaking && !opening.empty();
  if (just_opened_) {
    return carry_out(world, opening);
  }
  const std::vector<Placing> plan =
      plan_placing(world, held(), eye(), look_direction(yaw_degrees, pitch_degrees), target);
  // What hangs on a wall or stands on the floor is thin enough to share a cell with.
  const auto is_in_the_way = [&](const Placing& placing) {
    const BlockTraits& traits = world.blocks().traits(placing.block);
    return body.cells().contains(placing.cell) && traits.surface != Surface::liquid &&
           (!traits.shape || traits.shape->anchors == 0);
  };
  const bool placed = std::ranges::none_of(plan, is_in_the_way) && carry_out(world, plan);
  if (placed && is_sign(world.blocks(), held())) {
    sign_to_write = plan.front().cell;
  }
  return placed;
}

void Player::pick(const BlockQuery& world) {
  if (const RayResult target = aim(world); target.hit()) {
    select(world.blocks().default_of(target.block));
  }
}

void Player::select(BlockId block) {
  if (const auto index = std::ranges::find(hotbar, block) - hotbar.begin();
      index < hotbar_size && held() != block) {
    slot = static_cast<int>(index);
  }
  hotbar[slot] = block;
}

}  // namespace terrapin::game
