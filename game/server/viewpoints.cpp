#include "server/viewpoints.hpp"

#include <algorithm>
#include <cmath>

#include <glm/vec2.hpp>
#include "terrapin/base/angle.hpp"
#include "terrapin/voxel/tile.hpp"

namespace terrapin::game {
namespace {

constexpr int cell_metres = 96;
constexpr int map_cells = 128;
constexpr int viewpoint_search_cells = 44;  // each way from the middle
constexpr int bearings = 16;
constexpr int least_apart_metres = 400;

// What one line of sight passes over. The first two are heights in the picture, as slopes.
struct Sights {
  double water = 0;
  double land = 0;
  double peak = 0;  // how far a distant skyline stands over the horizon
  double woods = 0;
  double depth = 0;  // the root of the share of the way that it gets
};

constexpr int longest_sight_metres = 5000;
constexpr int row_length = 2 * viewpoint_search_cells + 1;

// The map as plain numbers, with a border in which nothing shows.
struct Scenery {
  static constexpr int half = viewpoint_search_cells + longest_sight_metres / cell_metres + 2;
  static int index(int x, int z) { return x + half + (z + half) * 2 * half; }

  Scenery(const Survey& map, BlockPos middle) {
    for_each_cell({{-half, 0, -half}, {half - 1, 0, half - 1}}, [&](BlockPos p) {
      const FarSite* site = map.at(middle + BlockPos{p.x * cell_metres, 0, p.z * cell_metres});
      const FarSite own = site != nullptr ? *site : FarSite{.height = -most_y};
      height.push_back(own.height);
      top.push_back(static_cast<float>(top_of(own)));
      water.push_back(own.liquid != air ? 1 : 0);
      woods.push_back(own.crown != air && own.liquid == air ? 1 : 0);
    });
  }

  std::vector<float> height;
  std::vector<float> top;
  std::vector<float> water;
  std::vector<float> woods;
};

using RowOfSights = std::array<Sights, row_length>;

// From every cell of a row at once, without branches, so that it is vectorised.
RowOfSights look_along(const Scenery& land, int z, const glm::dvec3& along) {
  std::array<float, row_length> water{};
  std::array<float, row_length> all{};
  std::array<float, row_length> peak{};
  std::array<float, row_length> woods{};
  std::array<float, row_length> depth{};
  std::array<float, row_length> skyline{};
  skyline.fill(-0.25F);
  const int eyes = Scenery::index(-viewpoint_search_cells, z);
  for (int metres = cell_metres; metres < longest_sight_metres;
       metres += cell_metres * (1 + metres / 1500)) {
    const auto cells = [&](double part) {
      return static_cast<int>(std::floor(std::trunc(part * metres) / cell_metres + 0.5));
    };
    const int sites = Scenery::index(cells(along.x) - viewpoint_search_cells, z + cells(along.z));
    const auto away = static_cast<float>(metres);
    const float is_view = metres > cell_metres ? 1 : 0;  // the ground at one's feet is none
    const float is_far = metres > 600 ? 1 : 0;
    for (int i = 0; i < row_length; ++i) {
      const float slope = (land.top[sites + i] - land.height[eyes + i] - 2) / away;
      const float rise = slope - skyline[i];
      const float shown = is_view * std::max(rise, 0.0F);
      const float stature = is_far * slope * std::min(land.height[sites + i] * 0.005F, 1.0F);
      all[i] += shown;
      water[i] += shown * land.water[sites + i];
      woods[i] += shown * land.woods[sites + i];
      const float shows = rise > 0 ? 1 : 0;
      peak[i] += shows * (stature - peak[i]);
      depth[i] += shows * (away - depth[i]);
      skyline[i] += std::max(rise, 0.0F);
    }
  }
  RowOfSights seen;
  for (int i = 0; i < row_length; ++i) {
    seen[i] = {water[i], all[i] - water[i], peak[i], woods[i],
               std::sqrt(depth[i] / longest_sight_metres)};
  }
  return seen;
}

// How much one kind of sight adds to a view, with diminishing returns.
struct Liking {
  double factor(double amount) const { return without_any + amount / (amount + half_amount); }

  double without_any;
  double half_amount;  // which gives half of all that can be added
};
constexpr Liking wants_water{.without_any = 0.25, .half_amount = 0.07};
constexpr Liking wants_peak{.without_any = 0.03, .half_amount = 0.4};
constexpr Liking wants_woods{.without_any = 0.4, .half_amount = 0.05};
constexpr Liking wants_land{.without_any = 0, .half_amount = 0.15};

// A view wants some of everything more than it wants much of one thing.
double merit_of(const std::array<Sights, bearings>& all, int bearing) {
  Sights sum;
  for (const int aside : {bearings - 1, 0, 1}) {
    const Sights& seen = all[(bearing + aside) % bearings];
    sum.water += seen.water;
    sum.land += seen.land;
    sum.peak += std::max(seen.peak, 0.0);
    sum.woods += seen.woods;
    sum.depth += seen.depth;
  }
  return wants_water.factor(sum.water) * wants_peak.factor(sum.peak) *
         wants_woods.factor(sum.woods) * wants_land.factor(sum.land) * sum.depth;
}

Viewpoint best_from(std::span<const RowOfSights> row, int x, BlockPos ground,
                    const std::array<glm::dvec3, bearings>& directions) {
  std::array<Sights, bearings> all;
  std::ranges::transform(row, all.begin(),
                         [&](const RowOfSights& seen) { return seen[x + viewpoint_search_cells]; });
  Viewpoint best{ground};
  for (int bearing = 0; bearing < bearings; ++bearing) {
    // The sun is in the east-south-east. Facing it is glare, and with it behind all is flat.
    constexpr glm::dvec2 to_sun(0.92, 0.38);
    constexpr double glare_loss = 0.6;
    constexpr double flatness_loss = 0.2;
    const double sunward = to_sun.x * directions[bearing].x + to_sun.y * directions[bearing].z;
    const double merit = merit_of(all, bearing) *
                         (1 - sunward * sunward * (sunward > 0 ? glare_loss : flatness_loss));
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

  const Scenery land(map, middle);
  std::vector<RowOfSights> row(bearings);
  std::vector<Viewpoint> all;
  for_each_cell(
      {{-viewpoint_search_cells, 0, -viewpoint_search_cells},
       {viewpoint_search_cells, 0, viewpoint_search_cells}},
      [&](BlockPos cell) {
        if (cell.x == -viewpoint_search_cells) {
          std::ranges::transform(directions, row.begin(), [&](const glm::dvec3& along) {
            return look_along(land, cell.z, along);
          });
        }
        BlockPos p = middle + BlockPos{cell.x * cell_metres, 0, cell.z * cell_metres};
        const FarSite& site = *map.at(p);
        if (site.liquid == air && site.crown == air && site.soil_depth > 1 && !is_level(map, p)) {
          p.y = site.height;
          all.push_back(best_from(row, cell.x, p, directions));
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
