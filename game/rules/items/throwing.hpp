#pragma once

#include "rules/items/item.hpp"

namespace terrapin::game {

struct Throw {
  glm::dvec3 from;
  glm::vec3 velocity;
};

/// From in front of the eye, unless a wall is there. The player's own speed is added.
inline Throw throw_ahead(const Interaction& interaction, float speed) {
  const PlayerState& player = interaction.player();
  const glm::dvec3 direction = direction_of(player);
  const RayResult wall = cast_ray(interaction.world(), player.eye(), direction, 1);
  const double metres = wall.hit() ? std::max(wall.distance_metres - 0.3, 0.0) : 0.7;
  return {player.eye() + direction * metres,
          glm::vec3(player.body.velocity) + glm::vec3(direction) * speed};
}

}  // namespace terrapin::game
