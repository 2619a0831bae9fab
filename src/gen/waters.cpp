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

void cut_valley(float from_channel, Lie& lie, Shore& shore) {
  // Bays and pools widen the channel, but nothing narrows it.
  const float from_bank =
      from_channel - ramp(200, 40, from_channel) * (9 * ramp(-0.3F, 0.9F, lie.hummock) +
                                                    2.5F * ramp(-0.8F, 0.8F, lie.rubble));
  const float side = std::min(22 + std::max(lie.height, 0.0F) * blend(3.6F, 1.4F, lie.badlands),
                              Basin::valley_metres);
  const float floor = from_bank < 0 ? -1.2F + 5 * (ramp(-11, 0, from_bank) - 1)
                                    : -1 + 1.7F * ramp(0, 5, from_bank) +
                                          2.6F * (lie.hummock + 0.7F) * ramp(4, 40, from_bank) +
                                          0.8F * lie.rubble;
  // Spurs and bays in the valley's side. They die out before its top, beyond which nothing is cut.
  const float spur = 1 + (0.3F * lie.knoll + 0.2F * lie.hummock + 0.025F * lie.rubble) *
                             ramp(side, 0.5F * side, from_bank);
  const float height = blend(from_bank < 0 ? floor : std::max(floor, -1.0F), lie.height,
                             ease(0, side, from_bank * spur));
  if (from_bank < 30 && lie.height >= sea_top - 1) {
    shore.water = Water::river;
  }
  shore.metres_away = from_bank;
  shore.steepness = from_bank < side ? 1.5F * lie.height / side : 0;
  lie.height = std::min(lie.height, height);
}

// The rim is never below the water, whatever the land was, so a lake cannot spill.
void fill_lake(const Basin::Lake& lake, Basin::Point p, Lie& lie, Shore& shore) {
  const float out = distance(p, lake.middle) / lake.radius;
  const float radii =
      out + std::clamp(0.3F * lie.hummock + 0.4F * lie.knoll + 0.015F * lie.rubble, -0.5F, 0.6F) *
                ramp(2.5F, 1.5F, out);
  if (radii >= Basin::lake_reach) {
    return;
  }
  const auto level = static_cast<float>(lake.water_top);
  const float from_bank = (radii - 1) * lake.radius;
  const float rim = level + 0.5F + 1.5F * ramp(0, 9, from_bank);
  const float bed = level - 0.1F - (4 + lake.radius / 16) * ease(1, 0.35F, radii);
  lie.height = radii < 1 ? bed
                         : blend(rim, lie.height,
                                 ease(lie.height > rim ? 1 : 1.25F, Basin::lake_reach, radii));
  lie.hollow_top = lie.hollow_bottom - 1;
  if (radii < 1.25F) {
    shore = {Water::lake, lake.water_top, from_bank};
  }
}

}  // namespace

std::vector<Shore> Waters::shape(const MapPoints& points, std::span<Lie> lies) const {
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
        cut_valley(from_river[i], lies[i], shores[i]);
      }
      if (lies[i].badlands > 0 || lies[i].ledges > 0) {
        cut_terraces(lies[i]);
      }
      if (const Basin::Lake* lake = basin->lake_near({east[i], south[i]})) {
        fill_lake(*lake, {east[i], south[i]}, lies[i], shores[i]);
      }
    }
  }
  return shores;
}

}  // namespace terrapin::gen
