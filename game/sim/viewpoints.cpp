#include "sim/viewpoints.hpp"

#include <algorithm>
#include <cmath>

#include "terrapin/base/angle.hpp"
#include "terrapin/voxel/tile.hpp"

namespace terrapin::game {
namespace {

constexpr int cell_metres = 96;
constexpr int map_cells = 128;
constexpr int search_cells = 44;  // each way from the middle
constexpr int bearings = 16;
constexpr int least_apart_metres = 400;

// What one line of sight passes over. The first two are heights in the picture, as slopes.
struct Sights {
  double water = 0;
  double land = 0;
  double peak = 0;  // how far a distant skyline stands over the horizon
  double woods = 0;
  double depth = 0;  // how far it gets
};

Sights look_along(const Survey& map, BlockPos ground, const glm::dvec3& along) {
  Sights seen;
  double skyline = -0.25;
  for (int metres = cell_metres; metres < 5000; metres += cell_metres * (1 + metres / 1500)) {
    const FarSite* site = map.at(ground + BlockPos{static_cast<int>(along.x * metres), 0,
                                                   static_cast<int>(along.z * metres)});
    if (site == nullptr) {
      break;
    }
    const double slope = (top_of(*site) - ground.y - 2.0) / metres;
    if (slope > skyline) {
      // The ground at one's feet is no view.
      const double shown = metres > cell_metres ? slope - skyline : 0;
      (site->liquid != air ? seen.water : seen.land) += shown;
      seen.woods += site->crown != air && site->liquid == air ? shown : 0;
      seen.peak = metres > 600 ? slope * std::min(site->height / 200.0, 1.0) : 0;
      seen.depth = metres;
      skyline = slope;
    }
  }
  return seen;
}

// A view wants some of everything more than it wants much of one thing.
double merit_of(const std::array<Sights, bearings>& all, int bearing) {
  Sights sum;
  for (const int aside : {bearings - 1, 0, 1}) {
    const Sights& seen = all[(bearing + aside) % bearings];
    sum.water += seen.water;
    sum.land += seen.land;
    sum.peak += std::max(seen.peak, 0.0);
    sum.woods += seen.woods;
    sum.depth += std::sqrt(seen.depth / 5000);
  }
  const auto enough = [](double value, double half) { return value / (value + half); };
  return (0.25 + enough(sum.water, 0.07)) * (0.03 + enough(sum.peak, 0.4)) *
         (0.4 + enough(sum.woods, 0.05)) * enough(sum.land, 0.15) * sum.depth;
}

Viewpoint best_from(const Survey& map, BlockPos ground,
                    const std::array<glm::dvec3, bearings>& directions) {
  std::array<Sights, bearings> all;
  std::ranges::transform(directions, all.begin(),
                         [&](const glm::dvec3& along) { return look_along(map, ground, along); });
  Viewpoint best{ground};
  for (int bearing = 0; bearing < bearings; ++bearing) {
    // The sun is in the east-south-east. Facing it is glare, and with it behind all is flat.
    const double sunward = 0.92 * directions[bearing].x + 0.38 * directions[bearing].z;
    const double merit =
        merit_of(all, bearing) * (1 - sunward * sunward * (sunward > 0 ? 0.6 : 0.2));
    best = merit > best.merit ? Viewpoint{ground, 360.0 * bearing / bearings, merit} : best;
  }
  return best;
}

bool is_level(const Survey& map, BlockPos p) {
  const FarSite& site = *map.at(p);
  return std::ranges::all_of(side_faces, [&](Face side) {
    const BlockPos step = normal_of(side);
    return top_of(*map.at(p + BlockPos{step.x * cell_metres, 0, step.z * cell_metres})) ==
           site.height;
  });
}

}  // namespace

Survey::Survey(const Generator& generator, BlockPos middle, int stride, int count)
    : grid_{middle.x - stride * count / 2 - stride / 2, middle.z - stride * count / 2 - stride / 2,
            stride, count},
      sites_(count * count) {
  generator.sample_far(grid_, sites_);
}

const FarSite* Survey::at(BlockPos p) const {
  const int x = p.x - grid_.first_x;
  const int z = p.z - grid_.first_z;
  const bool inside = std::min(x, z) >= 0 && std::max(x, z) < grid_.stride * grid_.count;
  return inside ? &sites_[x / grid_.stride + z / grid_.stride * grid_.count] : nullptr;
}

int top_of(const FarSite& site) {
  return std::max({site.height, site.liquid != air ? site.liquid_top : site.height,
                   site.crown != air ? site.crown_top : site.height});
}

std::vector<Viewpoint> find_viewpoints(const Generator& generator, const Content& content,
                                       BlockPos middle, int count) {
  const Survey map(generator, middle, cell_metres, map_cells);
  std::array<glm::dvec3, bearings> directions{};
  for (int i = 0; i < bearings; ++i) {
    directions[i] = look_direction(360.0 * i / bearings, 0);
  }
  const auto welcome = [&](BlockId top) {
    const auto is = [&](std::string_view role) { return top == content.roles.find(role)->second; };
    return is("grass") || is("flowering_grass") || is("leaf_litter") ? 1 : 0.45;
  };

  std::vector<Viewpoint> all;
  for_each_cell(
      {{-search_cells, 0, -search_cells}, {search_cells, 0, search_cells}}, [&](BlockPos cell) {
        BlockPos p = middle + BlockPos{cell.x * cell_metres, 0, cell.z * cell_metres};
        const FarSite& site = *map.at(p);
        if (site.liquid == air && site.crown == air && site.soil_depth > 1 && !is_level(map, p)) {
          p.y = site.height;
          all.push_back(best_from(map, p, directions));
          all.back().merit *= welcome(site.top);
        }
      });
  std::ranges::stable_sort(all, std::greater(), &Viewpoint::merit);
  std::vector<Viewpoint> best;
  for (const Viewpoint& view : all) {
    const auto crowds = [&](const Viewpoint& other) {
      return std::abs(other.ground.x - view.ground.x) + std::abs(other.ground.z - view.ground.z) <
             least_apart_metres;
    };
    if (std::ssize(best) < count && std::ranges::none_of(best, crowds)) {
      best.push_back(view);
    }
  }
  return best;
}

}  // namespace terrapin::game
