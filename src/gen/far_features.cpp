// Trees and boulders at a distance.
#include <algorithm>

#include "gen/features.hpp"
#include "terrapin/base/hash.hpp"

namespace terrapin::gen {
namespace {

// Up to this stride a tree is wider than a cell, and is drawn where it stands.
constexpr int widest_tree_stride = 4;

void crown_cell(const Feature& feature, const Roles& roles, BlockPos offset, FarSite& site) {
  Box found;
  BlockId block = air;
  for (offset.y = 0; offset.y <= feature.height; ++offset.y) {
    BlockId here = feature_block(feature, roles, offset);
    if (here != air && here == trunk_of(feature, roles)) {
      here = feature_block(feature, roles, offset + BlockPos{1, 0, 0});
    }
    if (here != air) {
      found = found | Box{offset, offset};
      block = here;
    }
  }
  if (block == air || (site.crown != air && site.crown_top >= feature.foot.y + found.max.y)) {
    return;
  }
  const int bottom =
      feature.kind == Feature::Kind::boulder ? site.height : feature.foot.y + found.min.y;
  site.crown_bottom = static_cast<std::int16_t>(
      site.crown != air ? std::min<int>(site.crown_bottom, bottom) : bottom);
  site.crown_top = static_cast<std::int16_t>(feature.foot.y + found.max.y);
  site.crown = block;
}

void add_each(std::uint64_t seed, const Terrain& terrain, const Roles& roles, const FarGrid& grid,
              std::span<FarSite> sites) {
  const BlockPos first{grid.first_x, 0, grid.first_z};
  const int span = grid.stride * grid.count - 1;
  const Box area{first, first + BlockPos{span, 0, span}};
  for (const Feature& feature : find_features(seed, terrain, area)) {
    const BlockPos foot{feature.foot.x, 0, feature.foot.z};
    const Box reach = (Box{foot, foot}.grown(feature.radius) & area) - first;
    if (reach.empty()) {
      continue;
    }
    for_each_cell(
        {{reach.min.x / grid.stride, 0, reach.min.z / grid.stride},
         {reach.max.x / grid.stride, 0, reach.max.z / grid.stride}},
        [&](BlockPos cell) {
          FarSite& site = sites[cell.x + cell.z * grid.count];
          const BlockPos corner = first + BlockPos{cell.x * grid.stride, 0, cell.z * grid.stride};
          const bool holds_trunk =
              Box{corner, corner + BlockPos{grid.stride - 1, 0, grid.stride - 1}}.contains(foot);
          crown_cell(feature, roles, corner + BlockPos{grid.stride / 2, 0, grid.stride / 2} - foot,
                     site);
          // The widest cells are too wide for a trunk, so there the crown comes down to the ground.
          if (holds_trunk) {
            site.trunk = grid.stride < widest_tree_stride ? trunk_of(feature, roles) : site.crown;
          }
        });
  }
}

// Cells of about a tree's size are each a tree or not. Wider ones are forest or not.
void add_canopy(std::uint64_t seed, const Roles& roles, const FarGrid& grid,
                std::span<const Site> ground, std::span<FarSite> sites) {
  for (int i = 0; i < std::ssize(sites); ++i) {
    Dice dice(hash(seed, 31, grid.first_x + i % grid.count * grid.stride,
                   grid.first_z + i / grid.count * grid.stride));
    const float woods = ground[i].woods;
    // The gaps between trees close by degrees, as they do to an eye that looks ever more aslant.
    const float cover = grid.stride <= 16 ? woods * (0.6F + static_cast<float>(grid.stride) / 32)
                                          : (woods - 0.06F) * 2.1F;
    if (dice.unit() < cover) {
      const bool conifer = ground[i].biome == Biome::taiga;
      const int height =
          (conifer ? 8 : 7) + (grid.stride <= 16 ? dice.between(-1, conifer ? 4 : 2) : 0);
      sites[i].crown = conifer ? roles.conifer_leaves : roles.broadleaf_leaves;
      sites[i].crown_bottom = sites[i].height;
      sites[i].crown_top = static_cast<std::int16_t>(sites[i].height + height);
    }
  }
}

}  // namespace

void add_far_features(std::uint64_t seed, const Terrain& terrain, const Roles& roles,
                      const FarGrid& grid, std::span<const Site> ground, std::span<FarSite> sites) {
  if (grid.stride <= widest_tree_stride) {
    add_each(seed, terrain, roles, grid, sites);
  } else {
    add_canopy(seed, roles, grid, ground, sites);
  }
}

}  // namespace terrapin::gen
