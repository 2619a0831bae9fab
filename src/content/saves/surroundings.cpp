#include "content/saves/surroundings.hpp"

#include <cmath>

#include "terrapin/base/hash.hpp"

namespace terrapin::saves {
namespace {

constexpr int bay_shift = 5;  // bays and headlands are some 32 m apart
constexpr int hummock_shift = 3;
constexpr float hummock_metres = 2;
constexpr float crag_share = 0.2F;  // of a cliff's height
constexpr float turf_wander_metres = 28;
constexpr float narrowest_shore = 0.55F;  // of its reach
// Where the shore falls more than this many metres in one, it is bare rock.
constexpr float steepest_turf = 1.6F;
constexpr float least_shoulder = 0.3F;
constexpr std::int16_t shore_soil_metres = 3;

float ease(float share) {
  return share * share * (3 - 2 * share);
}

// Smooth, from 0 to 1, over squares of 2^shift metres.
float shore_noise(int x, int z, int shift) {
  const auto share = [&](int cell) {
    return ease(static_cast<float>(cell & ((1 << shift) - 1)) / static_cast<float>(1 << shift));
  };
  const auto along_x = [&](int row) {
    return std::lerp(unit_float(hash(shift, x >> shift, row)),
                     unit_float(hash(shift, (x >> shift) + 1, row)), share(x));
  };
  return std::lerp(along_x(z >> shift), along_x((z >> shift) + 1), share(z));
}

int square_of(int x, int z) {
  return x * x + z * z;
}

}  // namespace

BlockId block_of_site(const FarSite& site, int y) {
  if (y > site.height) {
    return y <= site.liquid_top ? site.liquid : air;
  }
  if (y <= site.height - site.soil_depth) {
    return site.rock;
  }
  return y == site.height ? site.top : site.soil;
}

Shore::Shore(const Surroundings& surroundings, ChunkPlace place,
             const std::function<ChunkOutline(ChunkPlace)>& outline_of)
    : surroundings_(surroundings) {
  const Box around{{-reach_chunks, 0, -reach_chunks}, {reach_chunks, 0, reach_chunks}};
  for_each_cell(surroundings.has_shores ? around : Box(), [&](BlockPos step) {
    const ChunkPlace other{place.x + step.x, place.z + step.z};
    if (const ChunkOutline outline = outline_of(other); outline.top != air) {
      near_.push_back({other.origin(), outline});
    }
  });
}

// A mean of the explored chunks' corners, by Shepard's inverse distances.
std::optional<float> Shore::edge_height_at(int x, int z) const {
  float weights = 0;
  float weighted_heights = 0;
  for (const auto& [origin, outline] : near_) {
    for (int corner = 0; corner < 4; ++corner) {
      const int squared =
          square_of(x - origin.x - corner % 2 * (side - 1), z - origin.z - corner / 2 * (side - 1));
      if (squared < reach_metres * reach_metres) {
        const float closeness = reach_metres / std::sqrt(static_cast<float>(squared)) - 1;
        const float weight = closeness * closeness * closeness;
        weights += weight;
        weighted_heights += weight * static_cast<float>(outline.corners[corner]);
      }
    }
  }
  return weights > 0 ? std::optional(weighted_heights / weights) : std::nullopt;
}

// That of the nearest chunk, but two meet along a ragged line.
BlockId Shore::turf_at(int x, int z) const {
  const auto wander = [](int a, int b) {
    return static_cast<int>((shore_noise(a, b, hummock_shift) - 0.5F) * turf_wander_metres) -
           side / 2;
  };
  const BlockPos from{x + wander(z, x), 0, z + wander(-x, z)};
  return std::ranges::min_element(near_, {},
                                  [&](const Land& land) {
                                    return square_of(from.x - land.origin.x,
                                                     from.z - land.origin.z);
                                  })
      ->outline.top;
}

// From the edge, the ground eases down to the sea bed.
FarSite Shore::site_at(int x, int z) const {
  FarSite site = surroundings_.open;
  int least_squared = reach_metres * reach_metres;
  for (const Land& land : near_) {
    const BlockPos from = BlockPos{x, 0, z} - land.origin;
    least_squared = std::min(least_squared, square_of(from.x - std::clamp(from.x, 0, side - 1),
                                                      from.z - std::clamp(from.z, 0, side - 1)));
  }
  if (least_squared == reach_metres * reach_metres) {
    return site;
  }
  const float nearest = std::sqrt(static_cast<float>(least_squared));
  const float width = reach_metres * std::lerp(narrowest_shore, 1.0F, shore_noise(x, z, bay_shift));
  const std::optional<float> edge_height = nearest < width ? edge_height_at(x, z) : std::nullopt;
  if (!edge_height) {
    return site;
  }
  const float out = nearest / width;
  const float middleness = 4 * out * (1 - out);
  const float drop = *edge_height - static_cast<float>(site.height);
  const float roughness =
      shore_noise(x, z, hummock_shift) + shore_noise(x, z, hummock_shift + 1) - 1;
  const float hummock = roughness * (hummock_metres + crag_share * std::abs(drop)) * middleness;
  site.height =
      static_cast<std::int16_t>(site.height + std::lround(drop * (1 - ease(out)) + hummock));
  site.soil_depth = shore_soil_metres;
  // Turf holds on the crags' shoulders.
  if (1.5F * middleness * drop / width > steepest_turf && roughness < least_shoulder) {
    site.top = site.soil = site.rock;
  } else if (site.height > site.liquid_top + 1) {
    const BlockId turf = site.top = turf_at(x, z);
    site.soil = turf == site.rock || turf == surroundings_.sand ? turf : surroundings_.soil;
  }
  site.liquid = site.height < site.liquid_top ? site.liquid : air;
  return site;
}

}  // namespace terrapin::saves
