#include "rules/glide.hpp"

#include <glm/geometric.hpp>
#include "rules/moving.hpp"
#include "rules/player_animation.hpp"

namespace terrapin::game {
namespace {

constexpr double least_leap_metres = 40;
constexpr int jitter_ticks = ticks_in(0.06);
constexpr int longest_glide_ticks = ticks_in(0.6);

}  // namespace

void Glide::aim(const Pose& target) {
  if (!target_ || glm::distance(now_.position, target.position) > least_leap_metres) {
    now_ = target;
  }
  target_ = target;
  ticks_left_ = std::exchange(ticks_since_news_, 0) + jitter_ticks;
}

glm::dvec3 Glide::advance() {
  ticks_since_news_ = std::min(ticks_since_news_ + 1, longest_glide_ticks);
  if (ticks_left_ == 0) {
    return {};
  }
  const double share = 1.0 / ticks_left_--;
  const glm::dvec3 step = (target_->position - now_.position) * share;
  now_.position += step;
  now_.yaw_degrees += std::remainder(target_->yaw_degrees - now_.yaw_degrees, 360) * share;
  now_.pitch_degrees += (target_->pitch_degrees - now_.pitch_degrees) * share;
  return step;
}

void ShownPlayer::see(const PlayerState& player) {
  glide_.aim({player.body.position, player.yaw_degrees, player.pitch_degrees});
  state_.name = player.name;
  state_.body.grounded = player.body.grounded;
  state_.flying = player.flying;
  state_.sneaking = player.sneaking;
  state_.taken_out = player.in_hand();
  state_.focus = player.focus.mount() != 0 ? player.focus : Focus();
  if (state_.animation.swings != player.animation.swings) {
    swing_arm(state_);
    state_.animation.swings = player.animation.swings;
  }
  if (state_.body.position != glide_.now().position) {
    follow_glide();
    state_.previous_eye = state_.eye();
  }
}

void ShownPlayer::follow_glide() {
  state_.body.position = glide_.now().position;
  turn(state_, glide_.now().yaw_degrees, glide_.now().pitch_degrees);
}

void ShownPlayer::tick(const BlockQuery& world) {
  state_.previous_eye = state_.eye();
  state_.body.velocity = glide_.advance() / tick_seconds;
  follow_glide();
  animate(state_, world);
}

}  // namespace terrapin::game
