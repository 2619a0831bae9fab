#include "gen/features.hpp"

#include <algorithm>
#include <optional>

#include "terrapin/base/hash.hpp"

namespace terrapin::gen {
namespace {

constexpr int square_size = 7;
constexpr int max_radius = 4;

int square_of(int coordinate) {
  return (coordinate - (coordinate < 0 ? square_size - 1 : 0)) / square_size;
}

std::optional<Feature> choose(Dice dice, const Site& site, BlockPos foot, std::uint64_t seed) {
  // A cave's mouth may have taken the ground away.
  if (site.cave_roof < 2 || site.biome == Biome::ocean) {
    return std::nullopt;
  }
  if (dice.unit() < site.woods) {
    const bool conifer = site.biome == Biome::taiga || dice.unit() < 0.07F;
    const int height = conifer ? dice.between(9, 15) : dice.between(6, 10);
    const int radius = conifer ? 2 + height / 12 : 3 + height / 9;
    return Feature{conifer ? Feature::Kind::conifer : Feature::Kind::broadleaf, foot, height,
                   radius, seed};
  }
  const bool stony = site.biome == Biome::plains || site.biome == Biome::taiga;
  if (stony && dice.unit() < 0.008F) {
    const int radius = dice.between(2, 3);
    return Feature{Feature::Kind::boulder, foot, radius - 1, radius, seed};
  }
  return std::nullopt;
}

// Below 1 inside an upright ellipsoid whose middle is `middle_y` above the foot.
float ellipsoid(BlockPos p, float middle_y, float radius, float half_height) {
  const float up = (static_cast<float>(p.y) - middle_y) / half_height;
  return static_cast<float>(p.x * p.x + p.z * p.z) / (radius * radius) + up * up;
}

}  // namespace

BlockId trunk_of(const Feature& feature, const Roles& roles) {
  return std::array{roles.broadleaf_log, roles.conifer_log, air}[static_cast<int>(feature.kind)];
}

BlockId feature_block(const Feature& feature, const Roles& roles, BlockPos offset) {
  const auto [x, y, z] = offset;
  const auto radius = static_cast<float>(feature.radius);
  const auto height = static_cast<float>(feature.height);
  const auto ragged = [&](float distance, float fray) {
    return distance < 1 - fray ||
           (distance < 1 &&
            distance < 1 - fray * unit_float(hash(feature.seed,
                                                  offset.x + 16 * offset.z + 256 * offset.y)));
  };
  if (feature.kind == Feature::Kind::boulder) {
    return ragged(ellipsoid(offset, -0.2F, radius + 0.2F, height + 0.9F), 0.3F) ? roles.boulder
                                                                                : air;
  }
  if (x == 0 && z == 0 && y >= 0 && y < feature.height - 1) {
    return trunk_of(feature, roles);
  }
  if (feature.kind == Feature::Kind::broadleaf) {
    const float below = ellipsoid(offset, height - radius + 0.6F, radius + 0.5F, 1.75F);
    const float above = ellipsoid(offset, height - 1.4F, radius - 0.5F, 1.9F);
    return ragged(std::min(below, above), 0.25F) ? roles.broadleaf_leaves : air;
  }
  // A cone of whorls: every other layer is drawn in, but never so far as to bare the trunk.
  const int from_top = feature.height - y;
  const float cone = 0.9F + (radius - 0.2F) * static_cast<float>(from_top) / (height - 2);
  const float spread =
      from_top % 2 == 0 ? cone : std::max(cone * 0.62F, from_top > 1 ? 1.1F : 0.5F);
  return y >= 2 && ellipsoid({x, 0, z}, 0, spread, 1) < 1 ? roles.conifer_leaves : air;
}

std::vector<Feature> find_features(std::uint64_t seed, const Terrain& terrain, const Box& area) {
  const Box reach = area.grown(max_radius);
  MapPoints spots;
  std::vector<std::uint64_t> seeds;
  for (int z = square_of(reach.min.z); z <= square_of(reach.max.z); ++z) {
    for (int x = square_of(reach.min.x); x <= square_of(reach.max.x); ++x) {
      Dice dice(seeds.emplace_back(hash(seed, 30, x, z)));
      // The last rows of a square stay free, so that trunks never touch.
      const int east = dice.between(0, square_size - 3);
      const int south = dice.between(0, square_size - 3);
      spots.add(x * square_size + east, z * square_size + south);
    }
  }
  const std::vector<Site> sites = terrain.sites(spots);
  std::vector<Feature> features;
  for (std::size_t i = 0; i < sites.size(); ++i) {
    const BlockPos foot{spots.x[i], sites[i].height + 1, spots.z[i]};
    if (const auto feature = choose(Dice(~seeds[i]), sites[i], foot, seeds[i])) {
      features.push_back(*feature);
    }
  }
  return features;
}

void draw_feature(const Feature& feature, const Roles& roles, ChunkPos chunk, DenseCells& cells) {
  const auto is_leaves = [&](BlockId block) {
    return block == roles.broadleaf_leaves || block == roles.conifer_leaves;
  };
  for_each_cell(feature.bounds() & box_of(chunk), [&](BlockPos p) {
    BlockId& cell = cells[local_of(p).index()];
    if (cell != air && !is_leaves(cell)) {
      return;
    }
    const BlockId block = feature_block(feature, roles, p - feature.foot);
    if (block != air && (cell == air || !is_leaves(block))) {
      cell = block;
    }
  });
}

}  // namespace terrapin::gen
