// Maps, from the same tiles as the far view. They need no GPU and load no chunk.
#pragma once

#include <functional>
#include <glm/vec2.hpp>
#include <stop_token>

#include "sim/game.hpp"
#include "terrapin/base/image.hpp"

namespace terrapin::game {

/// North is up.
struct MapArea {
  static constexpr double most_radius_metres = 1'000'000;

  glm::dvec2 centre{0};         ///< x and z
  double radius_metres = 4000;  ///< To the nearest edge.
  glm::ivec2 size{1024};

  friend bool operator==(const MapArea&, const MapArea&) = default;
};

/// `progress` hears the share that is done, rising to 1, from one thread at a time. Any thread may
/// call, while the player stays in one dimension.
[[nodiscard]] Result<Image> draw_map(const Game& game, const MapArea& area,
                                     const std::function<void(double)>& progress,
                                     const std::stop_token& stop = {});

}  // namespace terrapin::game
