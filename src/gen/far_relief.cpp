#include "gen/far_relief.hpp"

#include <cmath>
#include <numbers>

#include "gen/features.hpp"

namespace terrapin::gen {
namespace {

constexpr int middle_sized = 6;  // a choice of model
constexpr int last_real_tree_level = 2;
constexpr int highest_canopy_metres = 9;

Outline outline_of(Species species) {
  switch (species) {
    case Species::pine:
    case Species::giant_pine:
    case Species::frosted_pine:
    case Species::serac:
      return Outline::cone;
    case Species::bush:
    case Species::jungle_bush:
    case Species::boulder:
      return Outline::dome;
    case Species::cactus:
    case Species::dead_tree:
    case Species::hoodoo:
    case Species::ruin:
    case Species::desert_ruin:
      return Outline::column;
    default:
      return Outline::round;
  }
}

bool bears_trees(const Site& site) {
  return site.woods > 0 && (!site.wet() || site.biome == Biome::swamp);
}

class ReliefMaker {
 public:
  ReliefMaker(std::uint64_t seed, const Terrain& terrain, const Roles& roles, TilePos tile,
              Relief& relief)
      : seed_(seed),
        roles_(roles),
        tile_(tile),
        relief_(relief),
        land_(terrain.rough_sites(tile.origin().x - tile.cell_metres(),
                                  tile.origin().z - tile.cell_metres(), Relief::size,
                                  tile.cell_metres())) {}

  void lay_ground(const Strata& strata) {
    for (std::size_t i = 0; i < land_.sites.size(); ++i) {
      const Site& site = land_.sites[i];
      // A surface through the middles of the steps.
      Relief::Point point{.ground_y = land_.heights[i] + 0.5F};
      point.top = site.soil_depth == 0 ? strata.from(site, site.height)[0] : roles_[site.top];
      if (site.frozen) {
        point.top = roles_[Role::ice];
      } else if (site.wet()) {
        point.liquid = roles_[Role::water];
        point.liquid_top = static_cast<std::int16_t>(site.water_top);
      }
      if (point.liquid == air) {
        point.ground_y = std::max(point.ground_y, static_cast<float>(site.water_top + 1));
      }
      relief_.points[i] = point;
    }
  }

  // Where trees are too small to be drawn one by one, a point is forest or not.
  void lay_canopy() {
    constexpr float square_area = feature_square_metres * feature_square_metres;
    for_each_cell({{0, 0, 0}, {chunk_size, 0, chunk_size}}, [&](BlockPos p) {
      const Site& site = land_.sites[Relief::index(p.x, p.z)];
      if (!bears_trees(site)) {
        return;
      }
      Relief::Point& point = relief_.points[Relief::index(p.x, p.z)];
      Dice dice(hash(seed_ + 33, tile_.x * chunk_size + p.x, tile_.z * chunk_size + p.z));
      const Model& model = model_of(cover_of(site.flora).pick(dice.unit()), middle_sized);
      const float shade = site.woods * std::min(static_cast<float>(model.area) / square_area, 1.3F);
      if (tile_.level <= Relief::last_tree_level) {
        point.shade = std::min(shade, 1.0F);
      } else if (dice.unit() < (shade - 0.13F) * 2.8F) {
        point.top = roles_[model.crown];
        point.canopy_metres =
            static_cast<float>(std::min(model.mean_top + 1, highest_canopy_metres));
      }
    });
  }

  // They throw the dice that the real ones do, but on the ground of the nearest point. In the
  // widest cells, one tree stands for the four that are nearest.
  void plant_trees() {
    const int apart = tile_.level == Relief::last_tree_level ? 2 : 1;
    const BlockPos corner = tile_.origin();
    Spots spots(tree_seed(seed_), area(), feature_square_metres, tree_spare_metres, apart);
    for (std::size_t i = 0; i < spots.points.size(); ++i) {
      const int x = spots.points.x[i] - corner.x;
      const int z = spots.points.z[i] - corner.z;
      const auto nearest = [&](int metres) {
        return (metres + tile_.cell_metres() / 2) >> tile_.level;
      };
      const Site& site = land_.sites[Relief::index(nearest(x), nearest(z))];
      Dice& dice = spots.dice[i];
      if (!bears_trees(site) || dice.unit() >= site.woods) {
        continue;
      }
      const Species species = cover_of(site.flora).pick(dice.unit());
      const Model& model = model_of(species, dice.between(0, 1 << 20));
      const Outline outline = outline_of(species);
      const bool is_tree = outline == Outline::round || outline == Outline::cone;
      if ((is_tree || apart == 1) && (!site.wet() || species == Species::willow)) {
        add(model, x, z, apart == 1 ? 1 : 1.5F);
      }
    }
  }

  void add_real(std::span<const Feature> features) {
    for (const Feature& feature : features) {
      if (!feature.submerged && area().contains(BlockPos{feature.foot.x, 0, feature.foot.z})) {
        add(*feature.model, feature.foot.x - area().min.x, feature.foot.z - area().min.z, 1);
      }
    }
  }

  Box area() const {
    return {tile_.origin(), tile_.origin() + BlockPos{tile_.metres() - 1, 0, tile_.metres() - 1}};
  }

 private:
  void add(const Model& model, int x, int z, float widening) {
    const Outline outline = outline_of(model.species);
    const int height = model.species >= Species::ruin ? model.mean_top + 2 : model.top + 1;
    const float radius = std::sqrt(static_cast<float>(model.area) / std::numbers::pi_v<float>);
    const bool has_trunk = outline == Outline::round || outline == Outline::cone;
    const std::span<const Model::Run> stem = model.at(0, 0);
    relief_.trees.push_back({x, z, roles_[model.crown], outline, height,
                             has_trunk ? model.bare_height : 0, radius * widening,
                             !stem.empty() && (stem[0].role == Role::birch_log ||
                                               stem[0].role == Role::mushroom_stem)});
  }

  std::uint64_t seed_;
  const Roles& roles_;
  TilePos tile_;
  Relief& relief_;
  RoughSites land_;
};

}  // namespace

void sample_far_relief(std::uint64_t seed, const Terrain& terrain, const Strata& strata,
                       const Roles& roles, TilePos tile, Relief& relief) {
  ReliefMaker maker(seed, terrain, roles, tile, relief);
  maker.lay_ground(strata);
  maker.lay_canopy();
  relief.trees.clear();
  if (tile.level <= last_real_tree_level) {
    maker.add_real(find_features(seed, terrain, maker.area()));
  } else if (tile.level <= Relief::last_tree_level) {
    maker.plant_trees();
    maker.add_real(find_ruins(seed, terrain, maker.area()));
  }
}

}  // namespace terrapin::gen
