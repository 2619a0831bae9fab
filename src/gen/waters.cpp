#include "gen/waters.hpp"

namespace terrapin::gen {
namespace {

// The graph is straight lines and circles. Points are pushed about before they look at it, which
// bends those into meanders and bays without breaking them.
constexpr Noise bend_x{.seed = 18, .wavelength_cells = 430, .octaves = 2, .gain = 0.42F};
constexpr Noise bend_z{.seed = 19, .wavelength_cells = 430, .octaves = 2, .gain = 0.42F};
constexpr float bend_metres = 108;

// The origin is in the middle of a basin.
int basin_corner(int at) {
  return floor_divide(at + Basin::metres / 2, Basin::metres) * Basin::metres - Basin::metres / 2;
}

// The bed under the water, or the bank and the flood plain beside it.
float valley_floor(float from_bank, const TerrainSample& sample) {
  constexpr float channel_depth_metres = 5;
  if (from_bank < 0) {
    return -1.2F + channel_depth_metres * (ramp(-11, 0, from_bank) - 1);
  }
  const float bank = 1.7F * ramp(0, 5, from_bank);
  const float flood_plain = 2.6F * (sample.hummock + 0.7F) * ramp(4, 40, from_bank);
  return std::max(-1 + bank + flood_plain + 0.8F * sample.rubble, -1.0F);
}

void cut_valley(float from_channel, TerrainSample& sample, Shore& shore) {
  constexpr float least_side_metres = 22;
  constexpr float river_biome_metres = 30;
  // Bays and pools widen the channel, but nothing narrows it.
  const float bays =
      9 * ramp(-0.3F, 0.9F, sample.hummock) + 2.5F * ramp(-0.8F, 0.8F, sample.rubble);
  const float from_bank = from_channel - ramp(200, 40, from_channel) * bays;
  const float run_a_metre = blend(3.6F, 1.4F, sample.badlands);  // badlands have canyons
  const float side = std::min(least_side_metres + std::max(sample.height, 0.0F) * run_a_metre,
                              Basin::valley_metres);
  // Spurs and bays in the valley's side. They die out before its top, beyond which nothing is cut.
  const float spur = 1 + (0.3F * sample.knoll + 0.2F * sample.hummock + 0.025F * sample.rubble) *
                             ramp(side, 0.5F * side, from_bank);
  const float height =
      blend(valley_floor(from_bank, sample), sample.height, ease(0, side, from_bank * spur));
  if (from_bank < river_biome_metres && sample.height >= sea_top - 1) {
    shore.water = Water::river;
  }
  shore.metres_away = from_bank;
  shore.steepness = from_bank < side ? 1.5F * sample.height / side : 0;
  sample.height = std::min(sample.height, height);
}

// The rim is never below the water, whatever the land was, so a lake cannot spill.
void fill_lake(const Basin::Lake& lake, Basin::Point p, TerrainSample& sample, Shore& shore) {
  constexpr float rim_radii = 1.25F;
  const float from_middle = distance(p, lake.middle) / lake.radius;
  const float bays =
      std::clamp(0.3F * sample.hummock + 0.4F * sample.knoll + 0.015F * sample.rubble, -0.5F, 0.6F);
  const float radii = from_middle + bays * ramp(2.5F, 1.5F, from_middle);
  if (radii >= Basin::lake_reach) {
    return;
  }
  const auto level = static_cast<float>(lake.water_top);
  const float from_bank = (radii - 1) * lake.radius;
  const float rim = level + 0.5F + 1.5F * ramp(0, 9, from_bank);
  const float depth_metres = 4 + lake.radius / 16;
  const float bed = level - 0.1F - depth_metres * ease(1, 0.35F, radii);
  const Band back_to_land{sample.height > rim ? 1 : rim_radii, Basin::lake_reach};
  sample.height = radii < 1 ? bed : blend(rim, sample.height, ease(back_to_land, radii));
  sample.hollow_top = sample.hollow_bottom - 1;
  if (radii < rim_radii) {
    shore = {Water::lake, lake.water_top, from_bank};
  }
}

}  // namespace

std::vector<Shore> Waters::shape(const MapPoints& points, std::span<TerrainSample> samples) const {
  if (!points.has_waters) {
    return std::vector<Shore>(points.size());
  }
  std::vector<float> east = fields_(bend_x, points);
  std::vector<float> south = fields_(bend_z, points);
  std::vector<float> from_river(points.size(), Basin::valley_metres);
  std::vector<Shore> shores(points.size());
  // A run of points in one basin at a time.
  for (std::size_t first = 0, end = 0; first < points.size(); first = end) {
    const int x = basin_corner(points.x[first]);
    const int z = basin_corner(points.z[first]);
    const auto is_within = [](int metres) { return metres >= 0 && metres < Basin::metres; };
    for (; end < points.size() && is_within(points.x[end] - x) && is_within(points.z[end] - z);
         ++end) {
      east[end] = static_cast<float>(points.x[end] - x) + bend_metres * east[end];
      south[end] = static_cast<float>(points.z[end] - z) + bend_metres * south[end];
    }
    const std::shared_ptr<const Basin> basin = basins_.at(x, z, fields_, x, z);
    basin->near_rivers(&east[first], &south[first],
                       std::span(from_river).subspan(first, end - first), fields_.simd);
    for (std::size_t i = first; i < end; ++i) {
      if (from_river[i] < Basin::valley_metres) {
        cut_valley(from_river[i], samples[i], shores[i]);
      }
      if (samples[i].badlands > 0 || samples[i].ledges > 0) {
        cut_terraces(samples[i]);
      }
      if (const Basin::Lake* lake = basin->lake_near({east[i], south[i]})) {
        fill_lake(*lake, {east[i], south[i]}, samples[i], shores[i]);
      }
    }
  }
  return shores;
}

}  // namespace terrapin::gen
