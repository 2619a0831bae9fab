#pragma once

#include "client/camera.hpp"
#include "rules/moving.hpp"
#include "tools/single_player.hpp"

namespace terrapin::bench {

/// The server's own, which a benchmark may edit directly.
inline World& world_of(const game::SinglePlayer& game) {
  return game.player().level->world();
}

/// Flies on 40 to 80 m over the ground, so that there is detail to load, but never meets it.
inline game::Input follow_ground(const game::SinglePlayer& game) {
  constexpr double clearance_metres = 40;
  const glm::dvec3 position = game.player().body.position;
  const ColumnPos column = column_of(cell_of(position));
  double ground = -1;
  for_each_cell({{-2, 0, -2}, {2, 0, 2}}, [&](BlockPos offset) {
    const GroundMap* map = world_of(game).ground_at({column.x + offset.x, column.z + offset.z});
    ground = std::max<double>(ground, map != nullptr ? std::ranges::max(map->height) : -1);
  });
  const double over = position.y - ground;
  return {.forward = 1, .jump = over<clearance_metres, .sneak = over> 2 * clearance_metres};
}

}  // namespace terrapin::bench
