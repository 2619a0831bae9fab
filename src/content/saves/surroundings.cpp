#include "content/saves/surroundings.hpp"

#include <cmath>

#include "terrapin/base/hash.hpp"

namespace terrapin::saves {
namespace {

constexpr int bay_shift = 5;  // bays and headlands are some 32 m apart
constexpr int hummock_shift = 3;
constexpr float hummock_metres = 3;
constexpr float narrowest_shore = 0.55F;  // of its reach
// Where the shore falls more than this many metres in one, it is bare rock.
constexpr float steepest_turf = 1.6F;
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

float length_of(int x, int z) {
  return std::sqrt(static_cast<float>(x * x + z * z));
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

// The edge's height is a mean of the explored chunks' corners, by Shepard's inverse distances. From
// there the ground eases down to the sea bed.
FarSite Shore::site_at(int x, int z) const {
  constexpr auto reach = static_cast<float>(reach_metres);
  FarSite site = surroundings_.open;
  float nearest = reach;
  BlockId turf = air;
  float weights = 0;
  float weighted_heights = 0;
  for (const auto& [origin, outline] : near_) {
    const BlockPos from = BlockPos{x, 0, z} - origin;
    const float distance = length_of(from.x - std::clamp(from.x, 0, side - 1),
                                     from.z - std::clamp(from.z, 0, side - 1));
    turf = distance < nearest ? outline.top : turf;
    nearest = std::min(nearest, distance);
    for (int corner = 0; corner < 4 && distance < reach; ++corner) {
      const float apart =
          length_of(from.x - corner % 2 * (side - 1), from.z - corner / 2 * (side - 1));
      const float closeness = std::max(reach - apart, 0.0F) / apart;
      weights += closeness * closeness * closeness;
      weighted_heights +=
          closeness * closeness * closeness * static_cast<float>(outline.corners[corner]);
    }
  }
  const float width = reach * std::lerp(narrowest_shore, 1.0F, shore_noise(x, z, bay_shift));
  if (weights == 0 || nearest >= width) {
    return site;
  }
  const float out = nearest / width;
  const float middleness = 4 * out * (1 - out);
  const float drop = weighted_heights / weights - static_cast<float>(site.height);
  const float hummock = (shore_noise(x, z, hummock_shift) - 0.5F) * hummock_metres * middleness;
  site.height =
      static_cast<std::int16_t>(site.height + std::lround(drop * (1 - ease(out)) + hummock));
  site.soil_depth = shore_soil_metres;
  if (1.5F * middleness * drop / width > steepest_turf) {
    site.top = site.soil = site.rock;
  } else if (site.height > site.liquid_top + 1) {
    site.top = turf;
    site.soil = turf == site.rock || turf == surroundings_.sand ? turf : surroundings_.soil;
  }
  site.liquid = site.height < site.liquid_top ? site.liquid : air;
  return site;
}

}  // namespace terrapin::saves
