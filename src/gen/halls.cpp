#include "gen/halls.hpp"

#include <cmath>

namespace terrapin::gen {
namespace {

constexpr Noise hall_land{.seed = 51, .wavelength_cells = 380, .octaves = 4, .gain = 0.45F};
constexpr Noise hall_rough{.seed = 52, .wavelength_cells = 30, .octaves = 3, .gain = 0.5F};
constexpr Noise hall_river{.seed = 53, .wavelength_cells = 420, .octaves = 3, .gain = 0.4F};
constexpr Noise hall_roof{.seed = 54, .wavelength_cells = 260, .octaves = 3, .gain = 0.45F};
constexpr Noise hall_wall{.seed = 55, .wavelength_cells = 700, .octaves = 3, .gain = 0.4F};
constexpr Noise hall_region{.seed = 56, .wavelength_cells = 600, .octaves = 3, .gain = 0.4F};
constexpr Noise hall_vein{.seed = 57, .wavelength_cells = 60, .octaves = 3, .gain = 0.45F};

constexpr int widest_spiked_metres = 4;

// The one thing that a square of a grid holds. It lies wholly within that square.
struct GridPoint {
  GridPoint(std::uint64_t seed, int x, int z, int square, int margin)
      : dice(hash(seed, floor_divide(x, square), floor_divide(z, square))) {
    const int east =
        x - floor_divide(x, square) * square - dice.between(margin, square - 1 - margin);
    const int south =
        z - floor_divide(z, square) * square - dice.between(margin, square - 1 - margin);
    metres = std::sqrt(static_cast<float>(east * east + south * south));
  }

  Dice dice;
  float metres = 0;  ///< From its middle.
};

struct HallNoise {
  int x, z;
  float land, rough, river, roof, wall, region, vein;
};

// 0 in the open, rising to 1 where floor and roof meet in a pillar or a wall.
float pinch_at(std::uint64_t seed, const HallNoise& at) {
  float pinch = ease(0.36F, 0.72F, at.wall + 0.05F * at.rough);
  for (const int square : {150, 230}) {
    GridPoint pillar(hash(seed, 41, square), at.x, at.z, square, square / 3);
    const float foot = static_cast<float>(square) / 3 * (0.6F + 0.4F * pillar.dice.unit());
    const float near = ramp(foot, 0.2F * foot, pillar.metres * (1.1F + 0.12F * at.rough));
    pinch = std::max(pinch, near * near * (0.25F + 0.75F * near * near));
  }
  return pinch;
}

// How far a cone on a grid stands out at a point. `share` of the squares have one.
int spike_at(std::uint64_t seed, const HallNoise& at, int square, float share, float slimness) {
  const int widest = square / 3;
  GridPoint spike(hash(seed, square), at.x, at.z, square, widest);
  const float radius = static_cast<float>(widest) * (0.45F + 0.55F * spike.dice.unit());
  const float inward = ramp(radius, 0, spike.metres);
  return spike.dice.unit() < share ? floor_of(slimness * radius * inward * (0.35F + 0.65F * inward))
                                   : 0;
}

HallBiome biome_at(const HallNoise& at, float floor) {
  if (floor < sea_top) {
    return HallBiome::lava_sea;
  }
  if (floor > 5 && std::abs(at.region) > 0.3F) {
    return at.region > 0 ? HallBiome::glowing_grove : HallBiome::crystal_garden;
  }
  return std::abs(at.region) < 0.12F ? HallBiome::basalt_steps : HallBiome::ash_plain;
}

void add_spikes(std::uint64_t seed, const HallNoise& at, Hall& hall) {
  const float thick = ramp(-0.5F, 0.5F, at.roof);
  const int hanging = std::max(spike_at(hash(seed, 42), at, 11, 0.1F + 0.6F * thick, 5),
                               spike_at(hash(seed, 43), at, 29, 0.55F, 4.6F));
  hall.roof -= std::min(hanging, hall.height() * 3 / 5);
  const int rising = spike_at(hash(seed, 44), at, 23, 0.3F, 3);
  if (rising > 0 && hall.biome != HallBiome::glowing_grove) {
    hall.floor += rising;
    hall.floor_depth = 0;
  }
  if (const int crystal = spike_at(hash(seed, 45), at, 9, 0.2F, 2.6F);
      crystal > 0 && hall.biome == HallBiome::crystal_garden) {
    hall.floor += crystal;
    hall.floor_role = at.land > 0.25F ? Role::rose_crystal : Role::crystal;
    hall.floor_depth = crystal;
  }
}

Hall shape_hall(std::uint64_t seed, const HallNoise& at, int stride) {
  constexpr float lava_river_bed = -4;
  constexpr float lowest_floor = -9;
  constexpr float mean_roof_metres = 104;
  const float bank = ease(0.02F, 0.2F, std::abs(at.river));
  const float terrace = 9 * ease(0.2F, 0.26F, at.land);
  const float rubble = (1 + 4 * ramp(0, 0.5F, at.land)) * at.rough;
  const float land = 3 + 30 * at.land + terrace + rubble;
  const float floor = std::max(blend(std::min(land, lava_river_bed), land, bank), lowest_floor);
  const float roof = mean_roof_metres + 44 * at.roof + 6 * at.rough + 0.5F * floor;
  const float pinch = pinch_at(seed, at);
  const float waist = blend(floor, roof, 0.48F);
  const float raised = blend(floor, waist, pinch);
  Hall hall{floor_of(raised),
            std::min(floor_of(blend(roof, waist, pinch)), cavern_limits.max.y - 8),
            floor_of(9 * at.wall + 2 * at.rough)};
  hall.biome = biome_at(at, raised);
  constexpr std::array floors{Role::slate, Role::basalt, Role::basalt, Role::marble,
                              Role::mycelium};
  hall.floor_role = floors[static_cast<int>(hall.biome)];
  hall.floor_depth = pinch < 0.2F ? 1 : 0;
  if (hall.biome == HallBiome::basalt_steps && pinch < 0.2F) {
    const int row = floor_divide(at.z, 3);
    hall.floor += Dice(hash(seed, floor_divide(at.x + (row & 1), 3), row))
                      .between(0, floor_of(3.9F * ramp(0.12F, 0, std::abs(at.region))));
    hall.floor_depth = 4;
  }
  // Veins would turn into specks from afar.
  const bool is_hot = hall.biome <= HallBiome::basalt_steps;
  if (is_hot && stride <= widest_spiked_metres &&
      std::abs(at.vein) < 0.012F + 0.02F * ramp(10, 0, floor)) {
    hall.floor_role = Role::magma;
    hall.floor_depth = 1;
  }
  if (at.vein > 0.62F + 0.1F * at.rough + 3 * pinch) {
    hall.roof_role = is_hot ? Role::magma : Role::crystal;
    hall.roof_depth = 4;
  }
  const GridPoint fall(hash(seed, 46), at.x, at.z, 110, 8);
  hall.has_fall = fall.metres < std::max(1.5F, 0.71F * static_cast<float>(stride)) &&
                  hall.floor < sea_top - 3 && stride <= 2 * widest_spiked_metres;
  if (stride <= widest_spiked_metres && !hall.has_fall) {
    add_spikes(seed, at, hall);
  }
  hall.roof = std::max(hall.roof, hall.floor + 1);
  return hall;
}

}  // namespace

std::vector<Hall> survey_halls(const Fields& world, const MapPoints& points, int stride) {
  const std::vector land = world(hall_land, points);
  const std::vector rough = world(hall_rough, points);
  const std::vector river = world(hall_river, points);
  const std::vector roof = world(hall_roof, points);
  const std::vector wall = world(hall_wall, points);
  const std::vector region = world(hall_region, points);
  const std::vector vein = world(hall_vein, points);
  std::vector<Hall> halls(points.size());
  for (std::size_t i = 0; i < halls.size(); ++i) {
    halls[i] = shape_hall(world.seed,
                          {points.x[i], points.z[i], land[i], rough[i], river[i], roof[i], wall[i],
                           region[i], vein[i]},
                          stride);
  }
  return halls;
}

}  // namespace terrapin::gen
