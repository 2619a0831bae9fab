#include "client/atmosphere.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include "terrapin/base/angle.hpp"

namespace terrapin::game {
namespace {

constexpr Atmosphere day{};
constexpr Atmosphere dusk{.sunlight{1.0F, 0.46F, 0.17F},
                          .skylight{0.22F, 0.22F, 0.34F},
                          .zenith{0.06F, 0.11F, 0.34F},
                          .horizon{0.72F, 0.44F, 0.33F}};
constexpr Atmosphere night{.sunlight{0, 0, 0},
                           .skylight{0.022F, 0.032F, 0.07F},
                           .zenith{0.002F, 0.004F, 0.016F},
                           .horizon{0.012F, 0.02F, 0.05F}};

Atmosphere blend(const Atmosphere& a, const Atmosphere& b, float t) {
  return {.sunlight = glm::mix(a.sunlight, b.sunlight, t),
          .skylight = glm::mix(a.skylight, b.skylight, t),
          .zenith = glm::mix(a.zenith, b.zenith, t),
          .horizon = glm::mix(a.horizon, b.horizon, t)};
}

// The sun rises in the east at six, and passes to the south.
Atmosphere open_air(int clock_minutes) {
  const double degrees = (clock_minutes - 6 * 60) / 4.0;
  const glm::vec3 to_sun(cos_degrees(degrees), sin_degrees(degrees) * 0.88,
                         sin_degrees(degrees) * 0.475);
  Atmosphere sky = to_sun.y > 0.04F ? blend(dusk, day, glm::smoothstep(0.04F, 0.42F, to_sun.y))
                                    : blend(night, dusk, glm::smoothstep(-0.2F, 0.04F, to_sun.y));
  sky.to_sun = glm::normalize(to_sun);
  return sky;
}

}  // namespace

Atmosphere atmosphere_at(const Game& game, const glm::dvec3& eye) {
  Atmosphere sky = open_air(game.clock_minutes);
  sky.view_metres = static_cast<float>(game.settings.view_metres);
  sky.haze_metres =
      std::max(sky.haze_metres, 0.6F * sky.view_metres);  // a long view needs clear air
  const BlockTraits& around = game.world.blocks().traits(game.world.cell_at(cell_of(eye)).block);
  if (around.opaque()) {
    return {.sunlight{0, 0, 0},
            .horizon{0.004F, 0.004F, 0.004F},
            .haze_metres = 0.001F,
            .submerged = true};
  }
  if (around.surface == Surface::liquid) {
    sky.submerged = true;
    sky.haze_metres = around.emitter() ? 0.7F : 22;
    sky.horizon = around.emitter() ? glm::vec3(0.9F, 0.2F, 0.02F)
                                   : sky.skylight * glm::vec3(0.05F, 0.3F, 0.42F);
    sky.sunlight *= glm::vec3(0.25F, 0.6F, 0.8F);
  }
  return sky;
}

}  // namespace terrapin::game
