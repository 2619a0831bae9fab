#include "protocol/wire/open_land.hpp"

#include <cmath>

namespace terrapin::game::wire {
namespace {

constexpr float climate_steps = 127;
// Streaming starts no higher than this, and finds what is deeper by sight.
constexpr int highest_ground_y = 62;

class OpenLandGenerator final : public Generator {
 public:
  OpenLandGenerator(const OpenLand& land, ClimateMap climate)
      : land_(land), climate_(std::move(climate)) {}

  Box limits() const override { return land_.limits; }
  void generate(ChunkPos /*bottom*/, std::span<Chunk> /*stack*/) const override {}

  GroundMap ground(ColumnPos /*column*/) const override {
    GroundMap map;
    map.height.fill(std::min<std::int16_t>(land_.site.height, highest_ground_y));
    return map;
  }

  void sample_far(const FarGrid& /*grid*/, std::span<FarSite> sites) const override {
    std::ranges::fill(sites, land_.site);
  }

  void sample_climate(const FarGrid& grid, std::span<Climate> climates) const override {
    constexpr int map_metres = ClimateMap::across * ClimateMap::cell_metres;
    for (int i = 0; i < std::ssize(climates) && climate_.bytes.size() == ClimateMap::size; ++i) {
      const std::int64_t x = std::int64_t{grid.first_x} + i % grid.count * grid.stride +
                             grid.stride / 2 - climate_.corner.x;
      const std::int64_t z = std::int64_t{grid.first_z} + i / grid.count * grid.stride +
                             grid.stride / 2 - climate_.corner.z;
      if (std::min(x, z) >= 0 && std::max(x, z) < map_metres) {
        const std::size_t cell =
            x / ClimateMap::cell_metres + z / ClimateMap::cell_metres * ClimateMap::across;
        const auto part = [&](int which) {
          return static_cast<float>(static_cast<std::int8_t>(climate_.bytes[2 * cell + which])) /
                 climate_steps;
        };
        climates[i] = {part(0), part(1)};
      }
    }
  }

 private:
  OpenLand land_;
  ClimateMap climate_;
};

}  // namespace

ClimateMap ClimateMap::sample(const Generator& land, BlockPos middle) {
  constexpr int half = across * cell_metres / 2;
  const auto start = [](int cell) {
    return std::max((cell - half) & -cell_metres, -max_coordinate);
  };
  ClimateMap map{{start(middle.x), 0, start(middle.z)}};
  std::vector<Climate> climates(size / 2);
  land.sample_climate({map.corner.x, map.corner.z, cell_metres, across}, climates);
  for (const Climate& climate : climates) {
    for (const float part : {climate.warmth, climate.moisture}) {
      map.bytes.push_back(
          static_cast<char>(std::lround(std::clamp(part, -1.0F, 1.0F) * climate_steps)));
    }
  }
  return map;
}

OpenLand OpenLand::of(const Generator& land) {
  OpenLand open{land.limits()};
  land.sample_far({open.limits.max.x, open.limits.max.z, 1, 1}, {&open.site, 1});
  return open;
}

std::shared_ptr<const Generator> make_open_land(const OpenLand& land, ClimateMap climate) {
  return std::make_shared<const OpenLandGenerator>(land, std::move(climate));
}

}  // namespace terrapin::game::wire
