#include "sim/focus.hpp"

#include <glm/common.hpp>

#include "sim/game.hpp"
#include "sim/hands.hpp"

namespace terrapin::game {
namespace {

constexpr int easing_ticks = ticks_in(0.6);

}  // namespace

void Attention::ease_from(const Camera& camera) {
  eased_from_ = camera;
  easing_ticks_left_ = easing_ticks;
}

bool Attention::enter(Game& game) {
  const std::optional<EntityHit> hit = focus_ ? std::nullopt : aim(game).entity;
  Creature* creature = hit ? game.entities().find_creature(hit->id) : nullptr;
  if (creature != nullptr) {
    ease_from(camera(game, 1));
    enter(game, focus_on(game, *creature));
  }
  return creature != nullptr;
}

void Attention::enter(Game& game, std::unique_ptr<Focus> focus) {
  focus_ = std::move(focus);
  focus_->follow(game);
}

Result<> Attention::leave(Game& game) {
  if (!focus_) {
    return {};
  }
  const Camera before = camera(game, 1);
  return focus_->leave(game).map([&] {
    drop(game);
    ease_from(before);
  });
}

void Attention::drop(Game& game) {
  if (focus_) {
    std::exchange(focus_, nullptr)->end(game);
  }
  easing_ticks_left_ = 0;
}

bool Attention::steer(Game& game, const PlayerInput& input) {
  easing_ticks_left_ = std::max(easing_ticks_left_ - 1, 0);
  if (focus_ && !focus_->steer(game, input)) {
    drop(game);
  }
  return focus_ != nullptr;
}

Camera Attention::camera(const Game& game, double blend) const {
  const Player& player = game.player;
  const Camera own{player.eye(blend), player.yaw_degrees, player.pitch_degrees,
                   game.settings.field_of_view_degrees};
  Camera camera = focus_ ? focus_->pose(game, own, blend) : own;
  if (easing_ticks_left_ > 0) {
    const double share = glm::smoothstep(0.0, 1.0, (easing_ticks_left_ - blend) / easing_ticks);
    camera.position = glm::mix(camera.position, eased_from_.position, share);
    camera.yaw_degrees += std::remainder(eased_from_.yaw_degrees - camera.yaw_degrees, 360) * share;
    camera.pitch_degrees = glm::mix(camera.pitch_degrees, eased_from_.pitch_degrees, share);
    camera.vertical_view_degrees =
        glm::mix(camera.vertical_view_degrees, eased_from_.vertical_view_degrees, share);
  }
  return camera;
}

}  // namespace terrapin::game
