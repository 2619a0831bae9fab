#include "sim/focus.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include "sim/game.hpp"
#include "sim/hands.hpp"

namespace terrapin::game {
namespace {

constexpr int easing_ticks = ticks_in(0.6);
constexpr glm::dvec3 over_shoulder(0.6, 0.2, 3.2);  // right, up and back

Result<std::unique_ptr<Focus>> find_focus(Game& game) {
  if (game.player.has_phone_out) {
    return focus_on_phone(game);
  }
  const auto [block, entity] = aim(game);
  if (Creature* creature = entity ? game.entities().find_creature(entity->id) : nullptr) {
    if (!can_focus_on(game.world(), *creature)) {
      return fail("there is no room to sit on it here");
    }
    return focus_on(game, *creature);
  }
  const std::optional<Wall> wall =
      block.hit() ? find_wall(game.world(), game.content.terminal, block.cell, block.face)
                  : std::nullopt;
  return wall ? focus_on_wall(game, *wall) : nullptr;
}

// It stops short of whatever is in the way.
glm::dvec3 from_behind(const BlockQuery& world, const Camera& camera) {
  const glm::dvec3 way = glm::dvec3(camera.right()) * over_shoulder.x +
                         glm::dvec3(camera.up()) * over_shoulder.y -
                         glm::dvec3(camera.forward()) * over_shoulder.z;
  const RayResult wall = cast_ray(world, camera.position, way, glm::length(way) + 0.3);
  return camera.position +
         glm::normalize(way) *
             (wall.hit() ? std::max(wall.distance_metres - 0.3, 0.0) : glm::length(way));
}

}  // namespace

bool can_focus_on(const BlockQuery& world, const Creature& creature) {
  Body ridden = creature.body;
  ridden.height_metres += rider_metres;
  return !creature.species->seat_metres || has_room(world, ridden);
}

void Attention::ease_from(const Camera& camera) {
  eased_from_ = camera;
  easing_ticks_left_ = easing_ticks;
}

Result<> Attention::enter(Game& game) {
  if (focus_) {
    return {};
  }
  const Camera before = camera(game, 1);
  return find_focus(game).map([&](std::unique_ptr<Focus> found) {
    if (found) {
      ease_from(before);
      enter(game, std::move(found));
    }
  });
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

Camera Attention::camera(const Game& game, double blend, double aspect) const {
  const Player& player = game.player;
  const Camera own{player.eye(blend), player.yaw_degrees, player.pitch_degrees,
                   game.settings.field_of_view_degrees, aspect};
  Camera camera = focus_ ? focus_->pose(game, own, blend) : own;
  if (game.is_seen_from_behind()) {
    camera.position = from_behind(game.world(), camera);
  }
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
