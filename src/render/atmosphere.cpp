// Light is followed through a round atmosphere for the few directions that the shaders blend
// between. Lengths are in kilometres.
#include "terrapin/render/atmosphere.hpp"

#include <algorithm>
#include <glm/common.hpp>
#include <glm/exponential.hpp>
#include <glm/geometric.hpp>

#include "terrapin/base/angle.hpp"

namespace terrapin {
namespace {

using glm::vec3;

constexpr float ground_radius = 6360;
constexpr float air_radius = 6430;
constexpr vec3 by_molecules(5.8e-3F, 13.6e-3F, 33.1e-3F);
constexpr float by_dust = 6e-3F;
constexpr vec3 by_ozone(2.1e-3F, 1.9e-3F, 0.09e-3F);

struct Air {
  explicit Air(const vec3& point) {
    const float height = std::max(glm::length(point) - ground_radius, 0.0F);
    molecules = by_molecules * std::exp(-height / 8);
    dust = by_dust * std::exp(-height / 1.2F);
    extinction = molecules + dust + by_ozone * std::max(1 - std::abs(height - 25) / 15, 0.0F);
  }

  vec3 molecules;
  float dust;
  vec3 extinction;
};

// Calls `visit(point, length)` for steps that lengthen on the way out of the air.
template <class Visit>
void march(const vec3& from, const vec3& direction, int steps, Visit visit) {
  const float along = glm::dot(from, direction);
  const float span =
      std::sqrt(std::max(along * along + air_radius * air_radius - glm::dot(from, from), 0.0F)) -
      along;
  const float unit = span / static_cast<float>(steps * steps);
  for (int step = 0; step < steps; ++step) {
    const auto i = static_cast<float>(step);
    visit(from + direction * (unit * (i * i + i + 0.5F)), unit * (2 * i + 1));
  }
}

vec3 sunlight_at(const vec3& point, const vec3& to_sun) {
  vec3 depth(0);
  march(point, to_sun, 10,
        [&](const vec3& at, float length) { depth += Air(at).extinction * length; });
  return glm::exp(-depth);
}

// `diffuse` stands for all the light that has been scattered before.
vec3 scattered(const vec3& direction, const vec3& to_sun, const vec3& diffuse) {
  const float cosine = glm::dot(direction, to_sun);
  const float molecule_phase = 0.06F * (1 + 0.5F * cosine * cosine + 0.15F * cosine);
  const float dust_phase = 0.025F + 0.16F * std::max(cosine * cosine * cosine, 0.0F);
  vec3 sum(0);
  vec3 clear(1);
  march({0, ground_radius + 0.6F, 0}, direction, 12, [&](const vec3& at, float length) {
    const Air air(at);
    const vec3 source =
        sunlight_at(at, to_sun) * (air.molecules * molecule_phase + air.dust * dust_phase) +
        diffuse * (air.molecules + air.dust);
    const vec3 passed = glm::exp(-air.extinction * length);
    sum += clear * source * (1.0F - passed) / (air.extinction + 1e-9F);
    clear *= passed;
  });
  return sum;
}

float luminance(const vec3& colour) {
  return glm::dot(colour, vec3(0.25F, 0.65F, 0.1F));
}

void scatter(Atmosphere& sky) {
  const vec3 level = glm::normalize(vec3(sky.to_sun.x, 0, sky.to_sun.z));
  const vec3 up(0, 1, 0);
  const float by_day = glm::smoothstep(0.0F, 0.35F, sky.to_sun.y);
  const vec3 diffuse = (1.6F + 1.8F * by_day) * scattered(up, sky.to_sun, vec3(0));
  const auto towards = [&](float side, float rise) {
    return scattered(glm::normalize(level * side + up * rise), sky.to_sun, diffuse);
  };
  sky.zenith = towards(-0.6F, 1);
  sky.low = {towards(-1, 0.19F), towards(1, 0.19F)};
  sky.horizon = {towards(-1, 0.05F), towards(1, 0.035F)};

  // The eye adapts to most of the fall in light, and a bright horizon does not blind it.
  const float exposure =
      0.2F / std::pow(luminance(sky.zenith) + 2e-5F, 0.72F) / std::pow(0.013F, 0.28F);
  for (vec3* colour :
       {&sky.zenith, sky.low.data(), &sky.low[1], sky.horizon.data(), &sky.horizon[1]}) {
    *colour *= exposure / (1 + 0.75F * exposure * luminance(*colour));
  }
  // The shaders blend in straight lines, which from orange to blue would run through mauve.
  sky.horizon[1] *= glm::mix(vec3(1.25F, 0.95F, 0.5F), vec3(1), by_day);
  sky.zenith *= glm::mix(vec3(0.9F, 1.05F, 1.35F), vec3(1), by_day);
  sky.low[0] *= glm::mix(vec3(0.95F, 0.85F, 1.15F), vec3(1), by_day);
  sky.horizon[0] *= glm::mix(vec3(1.15F, 0.85F, 1.15F), vec3(1), by_day);
  // Dust pales a high sun's horizon.
  for (vec3& colour : sky.horizon) {
    colour = glm::mix(colour, vec3(1.15F * luminance(colour)), 0.4F * by_day);
  }
}

}  // namespace

Atmosphere air_under(const Vault& vault) {
  Atmosphere air;
  air.light = air.skylight = air.aureole = air.sun = air.cloud_light = vec3(0);
  air.least_light = vault.ambient;
  air.glow = vault.glow;
  air.zenith = vault.high_haze;
  air.low.fill(glm::mix(vault.high_haze, vault.low_haze, 0.45F));
  air.horizon.fill(vault.low_haze);
  air.cloud_cover = 0;
  air.haze_metres = vault.haze_metres;
  air.hazy_in_the_dark = true;
  air.view_metres = vault.view_metres();
  return air;
}

Atmosphere sky_at_hour(double hour) {
  // The sun lingers near the horizon, where its light is best.
  const double degrees = (hour - 6) * 15 - 12 * sin_degrees((hour - 6) * 30);
  Atmosphere sky;
  sky.to_sun = glm::normalize(
      vec3(cos_degrees(degrees), sin_degrees(degrees) * 0.88, sin_degrees(degrees) * 0.475));
  sky.to_moon = glm::normalize(vec3(-sky.to_sun.x, -sky.to_sun.y * 0.8F, -sky.to_sun.z * 1.5F));
  sky.star_degrees = static_cast<float>(15 * hour);
  scatter(sky);

  const float rise = sky.to_sun.y;
  sky.night = glm::smoothstep(-0.04F, -0.24F, rise);
  const float moonlit = glm::smoothstep(0.04F, -0.12F, rise);
  sky.zenith += moonlit * vec3(0.004F, 0.008F, 0.026F);
  for (int side = 0; side < 2; ++side) {
    sky.low[side] += moonlit * vec3(0.01F, 0.02F, 0.052F);
    sky.horizon[side] += moonlit * vec3(0.022F, 0.038F, 0.08F);
  }
  const vec3 mean_sky = 0.6F * sky.zenith + 0.19F * (sky.low[0] + sky.low[1]) +
                        0.04F * (sky.horizon[0] + sky.horizon[1]);
  sky.skylight = glm::mix(vec3(luminance(mean_sky)), mean_sky, 0.46F) * 1.35F +
                 moonlit * vec3(0.022F, 0.034F, 0.07F);

  const auto sunlight = [&](float height) {
    const vec3 passed = sunlight_at({0, ground_radius + height, 0}, sky.to_sun);
    const vec3 warmed =
        passed * glm::mix(vec3(1.25F, 0.92F, 0.62F), vec3(1), glm::smoothstep(0.05F, 0.5F, rise));
    return warmed * ((1.3F + 0.45F * glm::smoothstep(0.6F, 0.1F, rise)) /
                     std::pow(passed.r + 0.004F, 0.85F));
  };
  const vec3 direct = sunlight(0.6F);
  const vec3 moonlight = vec3(0.11F, 0.145F, 0.24F) *
                         (glm::smoothstep(-0.06F, -0.24F, rise) * 0.7F / (0.45F + std::abs(rise)));
  const bool by_moon = rise < -0.06F;
  sky.to_light = by_moon ? sky.to_moon : sky.to_sun;
  sky.light = by_moon ? moonlight : direct * glm::smoothstep(-0.01F, 0.05F, rise);
  sky.cloud_light =
      by_moon
          ? moonlight * 0.35F
          : (0.74F * sunlight(2) + vec3(0.3F, 0.14F, 0.08F) * glm::smoothstep(0.08F, 0.0F, rise)) *
                glm::smoothstep(-0.06F, 0.0F, rise);
  sky.sun = direct * 22.0F;
  sky.aureole = direct * (glm::smoothstep(-0.1F, 0.02F, rise) * 0.3F);
  return sky;
}

}  // namespace terrapin
