#include "client/scene/atmosphere.hpp"

#include <glm/common.hpp>
#include <glm/exponential.hpp>

#include "client/camera.hpp"
#include "terrapin/base/hash.hpp"
#include "terrapin/voxel/liquid.hpp"

namespace terrapin::game {
namespace {

constexpr double cloud_metres_a_minute = 14;
constexpr float too_deep_to_tell_metres = 200;

// Light in water scatters, and gets much deeper than sky light counts. It depends on what the
// surface above the eye gets, so a flooded cave is dark.
void submerge(const World& world, const glm::dvec3& eye, Atmosphere& sky) {
  BlockCursor cursor(world);
  BlockPos above = cell_of(eye);
  const int ceiling =
      std::min(above.y + static_cast<int>(too_deep_to_tell_metres), world.limits().max.y);
  while (above.y < ceiling && world.blocks().liquid_in(cursor.at(above).block) != air) {
    ++above.y;
  }
  const bool is_roofed = world.blocks().traits(cursor.at(above).block).opaque();
  const auto depth = static_cast<float>(above.y - eye.y) - (16 - LiquidTraits().sixteenths) / 16.0F;
  // Under a rock or a floe, the brightest of the surface nearby will do.
  int level = 0;
  for (int i = 0; i < 9; ++i) {
    const BlockPos probe = above + BlockPos{(i % 3 - 1) * 4, is_roofed ? 2 : 0, (i / 3 - 1) * 4};
    level = std::max<int>(level, world.light_at(probe).value_or(Light{max_light}).sky);
  }
  const float open = static_cast<float>(level * level) / (max_light * max_light);
  const glm::vec3 daylight = (sky.skylight + sky.light * std::max(sky.to_light.y, 0.0F)) * open *
                             glm::exp2(-depth / glm::vec3(16, 30, 38));
  sky.depth_metres = is_roofed ? too_deep_to_tell_metres : std::max(depth, 0.01F);
  sky.haze_metres = 17;
  sky.murk = daylight * glm::vec3(0.018F, 0.13F, 0.24F) + sky.least_light * 0.3F;
  sky.least_light += daylight * glm::vec3(0.3F, 0.4F, 0.42F);
}

Atmosphere open_sky_of(const Client& client) {
  Atmosphere sky = sky_at_hour(client.state().clock.minute_of_day() / 60);
  sky.cloud_cover = static_cast<float>(client.preferences.cloud_cover);
  sky.cloud_drift_metres = client.state().clock.minutes * cloud_metres_a_minute +
                           1e6 * unit_float(hash(client.welcome().recipe.seed));
  sky.haze_metres =
      std::max(sky.haze_metres,
               0.4F * static_cast<float>(view_metres(client)));  // a long view needs clear air
  return sky;
}

}  // namespace

Atmosphere atmosphere_at(const Client& client, const glm::dvec3& eye) {
  const std::optional<Vault>& vault = client.vault();
  Atmosphere sky = vault ? air_under(*vault) : open_sky_of(client);
  sky.seconds = client.state().seconds;
  sky.view_metres = static_cast<float>(view_metres(client));

  BlockCursor cursor(client.world());
  const BlockTable& blocks = cursor.blocks();
  const BlockId block = cursor.at(cell_of(eye)).block;
  const BlockTraits& around =
      blocks.traits(blocks.traits(block).opaque() ? block : liquid_at(cursor, eye));
  if (around.opaque() || (around.surface == Surface::liquid && around.emitter())) {
    sky.depth_metres = too_deep_to_tell_metres;
    sky.haze_metres = around.opaque() ? 0.001F : 0.5F;
    sky.murk = around.opaque() ? glm::vec3(0.004F) : glm::vec3(1.1F, 0.2F, 0.02F);
  } else if (around.surface == Surface::liquid) {
    submerge(client.world(), eye, sky);
  }
  return sky;
}

}  // namespace terrapin::game
