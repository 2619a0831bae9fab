#include "gen/features.hpp"

#include <optional>

namespace terrapin::gen {
namespace {

constexpr int ruin_square_metres = 640;
constexpr int ruin_clearing_metres = 17;

Feature plant(Species species, const Site& site, int x, int z, Dice& dice) {
  const Model& model = model_of(species, dice.between(0, 1 << 20));
  return {&model,
          {x, site.height + 1, z},
          dice.between(0, 7),
          site.height + 1 + model.top < site.water_top};
}

void draw_column(const Feature& feature, const Roles& roles, bool soft, BlockPos p,
                 DenseCells& cells) {
  const BlockId water = roles[Role::water];
  const int lift = feature.foot.y - p.y;
  for (const Model::Run& run : feature.runs_at(p.x, p.z)) {
    for (int y = std::max(run.bottom + lift, 0);
         run.soft == soft && y <= std::min(run.top + lift, chunk_size - 1); ++y) {
      BlockId& cell = cells[local_of(p).index() + y * chunk_area];
      cell = cell == air || (cell == water && !soft) ? roles[run.role] : cell;
    }
  }
}

}  // namespace

// They want dry ground that is nearly level out to their corners.
std::vector<Feature> find_ruins(std::uint64_t seed, const Terrain& terrain, const Box& area) {
  Spots spots(hash(seed, 31), area, ruin_square_metres, 4 * Model::max_radius);
  std::vector<Feature> ruins;
  for (std::size_t i = 0; i < spots.points.size(); ++i) {
    const int x = spots.points.x[i];
    const int z = spots.points.z[i];
    const std::vector<Site> around = terrain.sites(MapPoints::grid(x - 7, z - 7, 3, 7));
    const Site& middle = around[4];
    const auto bears = [&](const Site& site) {
      return !site.wet() && site.cave_ceiling < site.height - 1 &&
             site.height <= middle.height + 1 && site.height >= middle.height - 3;
    };
    if (std::ranges::all_of(around, bears) && spots.dice[i].unit() < 0.55F) {
      const bool is_sandy = middle.top == Role::sand || middle.banded;
      ruins.push_back(
          plant(is_sandy ? Species::desert_ruin : Species::ruin, middle, x, z, spots.dice[i]));
    }
  }
  return ruins;
}

std::vector<Feature> find_features(std::uint64_t seed, const Terrain& terrain, const Box& area) {
  const Box reach = area.grown(Model::max_radius);
  std::vector<Feature> features = find_ruins(seed, terrain, reach.grown(ruin_clearing_metres));
  const std::size_t ruin_count = features.size();
  Spots spots(tree_seed(seed), reach, feature_square_metres, tree_spare_metres);
  const std::vector<Site> sites = terrain.sites(spots.points);
  for (std::size_t i = 0; i < sites.size(); ++i) {
    Dice& dice = spots.dice[i];
    if (dice.unit() >= sites[i].woods) {
      continue;
    }
    const Species species = cover_of(sites[i].flora).pick(dice.unit());
    const Feature feature = plant(species, sites[i], spots.points.x[i], spots.points.z[i], dice);
    const auto crowds = [&](const Feature& ruin) {
      return std::max(std::abs(ruin.foot.x - feature.foot.x),
                      std::abs(ruin.foot.z - feature.foot.z)) < ruin_clearing_metres;
    };
    // Under water there is only what the water covers, and willows that wade.
    const bool suits =
        !sites[i].wet() || (sites[i].flora == Biome::swamp
                                ? species == Species::willow && sites[i].height >= sea_top - 2
                                : feature.submerged);
    if (suits && std::ranges::none_of(std::span(features).first(ruin_count), crowds)) {
      features.push_back(feature);
    }
  }
  return features;
}

void draw_features(std::span<const Feature> features, const Roles& roles, ChunkPos chunk,
                   DenseCells& cells) {
  for (const bool soft : {false, true}) {
    for (const Feature& feature : features) {
      if (Box part = feature.bounds() & box_of(chunk); !part.empty()) {
        part.min.y = part.max.y = origin_of(chunk).y;
        for_each_cell(part, [&](BlockPos p) { draw_column(feature, roles, soft, p, cells); });
      }
    }
  }
}

}  // namespace terrapin::gen
