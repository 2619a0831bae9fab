#include "gen/terrain.hpp"

#include <algorithm>
#include <cmath>

#include "terrapin/base/hash.hpp"

namespace terrapin::gen {
namespace {

// Each field's `seed` is mixed with the world's.
constexpr Noise continents{.seed = 1, .wavelength_cells = 4100, .octaves = 6, .gain = 0.52F};
constexpr Noise ranges{.seed = 2, .wavelength_cells = 2700, .octaves = 2};
constexpr Noise ridges{
    .seed = 3, .wavelength_cells = 1150, .octaves = 6, .gain = 0.47F, .ridged = true};
constexpr Noise hills{.seed = 4, .wavelength_cells = 240, .octaves = 4, .gain = 0.42F};
constexpr Noise warmth{.seed = 5, .wavelength_cells = 3300, .octaves = 2};
constexpr Noise rainfall{.seed = 6, .wavelength_cells = 1300, .octaves = 4};
constexpr Noise patches{.seed = 7, .wavelength_cells = 37, .octaves = 3, .gain = 0.6F};
constexpr Noise cave_mouths{.seed = 8, .wavelength_cells = 110};

// Slopes are measured over this many cells.
constexpr int slope_run = 2;

float ramp(float from, float to, float value) {
  return std::clamp((value - from) / (to - from), 0.0F, 1.0F);
}

float ease(float from, float to, float value) {
  const float t = ramp(from, to, value);
  return t * t * (3 - 2 * t);
}

// The deep, the shelf, the shore and the rise inland.
float base_height(float inland) {
  return -58 + 30 * ramp(-0.9F, -0.3F, inland) + 22 * ramp(-0.3F, -0.07F, inland) +
         9 * ramp(-0.07F, 0.04F, inland) + 44 * ramp(0.04F, 1.0F, inland);
}

}  // namespace

std::string_view name_of(Biome biome) {
  constexpr std::array names{"plains", "forest", "taiga",     "desert",
                             "beach",  "ocean",  "mountains", "snowfield"};
  return names.at(static_cast<std::size_t>(biome));
}

MapPoints MapPoints::grid(int first_x, int first_z, int count, int step) {
  MapPoints points;
  points.x.reserve(count * count);
  points.z.reserve(count * count);
  for (int z = 0; z < count; ++z) {
    for (int x = 0; x < count; ++x) {
      points.add(first_x + x * step, first_z + z * step);
    }
  }
  return points;
}

struct Terrain::Climate {
  float warmth;
  float rainfall;
  float patch;  // frays every border
  float mouth;
};

std::vector<float> Terrain::field(Noise noise, const MapPoints& points) const {
  noise.seed = hash(seed_, noise.seed);
  std::vector<float> values(points.x.size());
  sample_noise(noise, {.x = points.x, .z = points.z}, values, simd_);
  return values;
}

std::vector<float> Terrain::heights(const MapPoints& points) const {
  std::vector<float> height = field(continents, points);
  const std::vector<float> range = field(ranges, points);
  const std::vector<float> ridge = field(ridges, points);
  const std::vector<float> hill = field(hills, points);
  for (std::size_t i = 0; i < height.size(); ++i) {
    const float inland = height[i] + 0.17F;
    const float mountainous = ease(-0.12F, 0.46F, range[i]) * ease(-0.05F, 0.36F, inland);
    const float hilly = ease(0, 0.3F, inland) * (0.3F + 0.7F * ease(-0.5F, 0.1F, range[i]));
    height[i] = base_height(inland) + (hill[i] + 0.15F) * (3.5F + 19 * hilly) +
                mountainous * ridge[i] * (70 + 330 * ridge[i]);
  }
  return height;
}

Site Terrain::settle(float height, float slope, const Climate& climate) const {
  Site site;
  site.height = static_cast<int>(std::floor(height));
  // Near the sea the roof is thick, so that no cave meets water.
  const int land_roof = static_cast<int>(6 * ramp(0.42F, 0.3F, climate.mouth));
  site.cave_roof = site.height < 6 ? 14 : land_roof;

  const auto cover = [&](Biome biome, BlockId top, BlockId under) {
    site.biome = biome;
    site.top = top;
    site.under = under;
    site.soil_depth = climate.patch > 0 ? 4 : 3;
    return site;
  };
  const float snow_line = 185 + 90 * climate.warmth + 22 * climate.patch;
  const float steepness = slope + 0.25F * climate.patch;
  if (site.height < sea_top) {
    const BlockId bed = height < -11 + 9 * climate.patch ? roles_.gravel : roles_.sand;
    return cover(Biome::ocean, bed, bed);
  }
  if (height > snow_line && steepness < 1.25F + (height - snow_line) / 110) {
    return cover(Biome::snowfield, roles_.snow, roles_.snow);
  }
  if (steepness > 1.15F - 0.75F * ramp(snow_line - 75, snow_line, height)) {
    return cover(Biome::mountains, roles_.stone, roles_.stone);
  }
  if (height < 1.2F + 1.6F * climate.patch) {
    return cover(Biome::beach, roles_.sand, roles_.sand);
  }

  const float heat = climate.warmth - height / 330 + 0.05F * climate.patch;
  if (climate.rainfall + 0.04F * climate.patch < -0.22F && heat > 0.12F) {
    return cover(Biome::desert, roles_.sand, roles_.sand);
  }
  const float wooded = ease(-0.04F, 0.26F, climate.rainfall + 0.12F * climate.patch);
  site.woods = (0.012F + 0.7F * wooded) * ramp(snow_line - 15, snow_line - 70, height);
  const Biome wood = heat < -0.22F ? Biome::taiga : Biome::forest;
  return cover(wooded > 0.2F ? wood : Biome::plains, roles_.grass, roles_.soil);
}

std::vector<Site> Terrain::sites(const MapPoints& points) const {
  const std::size_t count = points.x.size();
  MapPoints probes = points;
  for (std::size_t i = 0; i < count; ++i) {
    probes.add(points.x[i] + slope_run, points.z[i]);
    probes.add(points.x[i], points.z[i] + slope_run);
  }
  const std::vector<float> height = heights(probes);
  const std::vector<float> warm = field(warmth, points);
  const std::vector<float> rain = field(rainfall, points);
  const std::vector<float> patch = field(patches, points);
  const std::vector<float> mouth = field(cave_mouths, points);

  std::vector<Site> sites(count);
  for (std::size_t i = 0; i < count; ++i) {
    const float east = height[count + 2 * i] - height[i];
    const float south = height[count + 2 * i + 1] - height[i];
    const float slope = std::sqrt(east * east + south * south) / slope_run;
    sites[i] = settle(height[i], slope, {warm[i], rain[i], patch[i], mouth[i]});
  }
  return sites;
}

}  // namespace terrapin::gen
