// Trees, rocks and ruins at a distance.
#include "gen/features.hpp"

namespace terrapin::gen {
namespace {

// Up to this stride a tree is wider than a cell, and is drawn where it stands.
constexpr int widest_tree_stride = 4;
// Up to this one, a cell is a single tree or none.
constexpr int widest_clump_stride = 16;

void crown_cell(const Feature& feature, const Roles& roles, std::span<const Model::Run> runs,
                FarSite& site) {
  if (runs.empty() || feature.foot.y + runs.back().top <= site.height) {
    return;
  }
  const auto foliage = std::ranges::find_if(runs, &Model::Run::soft);
  const int bottom =
      feature.foot.y + (foliage != runs.end() ? foliage->bottom : runs.front().bottom);
  const int top = feature.foot.y + runs.back().top;
  const bool is_first = site.crown == air;
  site.crown_bottom =
      static_cast<std::int16_t>(is_first ? bottom : std::min<int>(site.crown_bottom, bottom));
  if (is_first || top > site.crown_top) {
    site.crown_top = static_cast<std::int16_t>(top);
    site.crown = roles[runs.back().role];
  }
}

void add_each(std::uint64_t seed, const Terrain& terrain, const Roles& roles, const FarGrid& grid,
              std::span<FarSite> sites) {
  const BlockPos first{grid.first_x, 0, grid.first_z};
  const int span = grid.stride * grid.count - 1;
  const Box area{first, first + BlockPos{span, 0, span}};
  for (const Feature& feature : find_features(seed, terrain, area)) {
    const BlockPos foot{feature.foot.x, 0, feature.foot.z};
    const Box bounds = Box{foot, foot}.grown(feature.model->radius);
    const Box reach = (bounds & area) - first;
    if (reach.empty() || feature.submerged) {
      continue;
    }
    for_each_cell(
        {{reach.min.x / grid.stride, 0, reach.min.z / grid.stride},
         {reach.max.x / grid.stride, 0, reach.max.z / grid.stride}},
        [&](BlockPos cell) {
          FarSite& site = sites[cell.x + cell.z * grid.count];
          const BlockPos corner = first + BlockPos{cell.x * grid.stride, 0, cell.z * grid.stride};
          const bool holds_foot =
              Box{corner, corner + BlockPos{grid.stride - 1, 0, grid.stride - 1}}.contains(foot);
          // A tree keeps its tip, wherever in the cell that is; a cactus in a wide cell would be a
          // wall.
          const bool is_broad = feature.model->area >= grid.stride * grid.stride;
          const BlockPos p = holds_foot && is_broad
                                 ? foot
                                 : corner + BlockPos{grid.stride / 2, 0, grid.stride / 2};
          if (bounds.contains(p)) {
            crown_cell(feature, roles, feature.runs_at(p.x, p.z), site);
          }
          if (const auto stem = feature.runs_at(foot.x, foot.z); holds_foot && !stem.empty()) {
            // The widest cells are too wide for a trunk, and so is any under a low crown: there the
            // crown comes down to the ground.
            const bool has_bare_trunk = site.crown_bottom > site.height + 3;
            site.trunk = grid.stride < widest_tree_stride && has_bare_trunk
                             ? roles[stem.front().role]
                             : site.crown;
          }
        });
  }
}

// Cells of about a tree's size are each a tree or not. Wider ones are forest or not.
void add_canopy(std::uint64_t seed, const Roles& roles, const FarGrid& grid,
                std::span<const Site> ground, std::span<FarSite> sites) {
  constexpr float square_area = feature_square_metres * feature_square_metres;
  const bool is_clump = grid.stride <= widest_clump_stride;
  for (int i = 0; i < std::ssize(sites); ++i) {
    if (ground[i].woods == 0 || (ground[i].wet() && ground[i].biome != Biome::swamp)) {
      continue;
    }
    Dice dice(hash(seed + 33, grid.first_x + i % grid.count * grid.stride,
                   grid.first_z + i / grid.count * grid.stride));
    const Species species = cover_of(ground[i].flora).pick(dice.unit());
    const Model& model = model_of(species, is_clump ? dice.between(0, 1 << 20) : 6);
    const float shade =
        ground[i].woods * std::min(static_cast<float>(model.area) / square_area, 1.3F);
    // The gaps between trees close by degrees, as they do to an eye that looks ever more aslant.
    const float cover =
        is_clump ? shade * (0.75F + static_cast<float>(grid.stride) / 32) : (shade - 0.13F) * 2.8F;
    if (dice.unit() < cover) {
      sites[i].crown = roles[model.crown];
      sites[i].crown_bottom = sites[i].height;
      sites[i].crown_top = static_cast<std::int16_t>(
          sites[i].height + (is_clump ? std::min(model.mean_top + 1, 6 + floor_of(30 * shade))
                                      : std::min(model.mean_top + 1, 9)));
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
