// The sky, its light and its haze. Colours are in linear light, with about 1 for sunlit white
// paper.
#pragma once

#include <array>
#include <glm/vec3.hpp>

#include "terrapin/voxel/vault.hpp"

namespace terrapin {

/// The defaults are a clear morning. Directions are unit vectors.
struct Atmosphere {
  /// The sun or the moon, whichever casts the shadows.
  glm::vec3 to_light{0.48F, 0.8F, 0.36F};
  glm::vec3 light{1.05F, 0.92F, 0.72F};
  glm::vec3 skylight{0.3F, 0.38F, 0.52F};
  /// What even a sealed cave has, to feel one's way by.
  glm::vec3 least_light{0.022F, 0.023F, 0.029F};
  glm::vec3 glow{0};  ///< From below, everywhere.

  glm::vec3 zenith{0.07F, 0.2F, 0.58F};
  /// Some ten degrees up, and at the horizon: away from the sun, and towards it.
  std::array<glm::vec3, 2> low{{{0.22F, 0.42F, 0.8F}, {0.28F, 0.48F, 0.84F}}};
  std::array<glm::vec3, 2> horizon{{{0.52F, 0.68F, 0.9F}, {0.62F, 0.74F, 0.9F}}};
  glm::vec3 aureole{0.5F, 0.45F, 0.36F};  ///< The glow round the sun.

  glm::vec3 to_sun = to_light;
  glm::vec3 sun{30, 26, 20};  ///< Its disc.
  glm::vec3 to_moon = -to_light;
  float night = 0;  ///< How far the moon and stars have come out, 0..1.
  float star_degrees = 0;

  glm::vec3 cloud_light = light;
  float cloud_cover = 0.4F;  ///< 0..1
  double cloud_drift_metres = 0;
  double seconds = 0;  ///< Moves the waves.

  /// At sea level, haze hides half of what is this far away.
  float haze_metres = 7000;
  /// Haze is daylight, so caves have none; unless this is set.
  bool hazy_in_the_dark = false;
  /// Land fades into the sky before this distance, so that it shows no edge.
  float view_metres = 16000;
  /// The shallowest and the deepest that water looks, whatever is behind it.
  std::array<float, 2> water_metres{0, 1000};

  /// Above 0, the eye is that far under the surface of a liquid. Its murk takes the haze's place.
  float depth_metres = 0;
  glm::vec3 murk{0};
};

/// An Earth's sky at an hour of the day, 0 to 24, from the scattering of sunlight in its air. The
/// sun rises in the east at six and passes to the south, and a full moon stands opposite.
Atmosphere sky_at_hour(double hour);

Atmosphere air_under(const Vault& vault);

}  // namespace terrapin
