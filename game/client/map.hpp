// Maps, from the same tiles as the far view. They need no GPU and load no chunk.
#pragma once

#include <functional>
#include <glm/vec2.hpp>
#include <stop_token>

#include "client/client.hpp"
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

/// What reaches this high is left off a map. Nothing under the day's sky.
std::optional<int> roof_of(std::string_view dimension, const std::optional<Vault>& vault,
                           const World& world);

/// What a map is drawn from. It stays valid wherever the player goes.
struct MapSource {
  static MapSource of(Client& client) {
    return {client.content(), client.land().share(), client.climate(),
            roof_of(client.dimension(), client.vault(), client.world()),
            client.preferences.threads};
  }

  Content content;
  std::shared_ptr<const World> world;
  std::shared_ptr<const Generator> climate;
  std::optional<int> roof_y;
  int threads = 0;
};

/// `progress` hears the share that is done, rising to 1, from one thread at a time. Any thread may
/// call.
[[nodiscard]] Result<Image> draw_map(const MapSource& source, const MapArea& area,
                                     const std::function<void(double)>& progress,
                                     const std::stop_token& stop = {});

}  // namespace terrapin::game
