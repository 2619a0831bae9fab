// A coarse map proposes viewpoints. The best few are then looked at from the ground, where a tree
// or a hummock may be in the way, and the winner is checked block by block.
#include "server/spawn.hpp"

#include <algorithm>
#include <cmath>
#include <optional>

#include "server/viewpoints.hpp"
#include "terrapin/base/angle.hpp"

namespace terrapin::game {
namespace {

constexpr int clearing_radius = 3;
constexpr int clearing_height = 16;
constexpr int viewpoints_compared = 7;
constexpr int most_maps = 40;

Result<bool> is_clearing(World& world, const Content& content, const Viewpoint& spot) {
  const BlockPos ground = spot.ground;
  const glm::dvec3 ahead = look_direction(spot.yaw_degrees, 0);
  const Box around = Box{ground, ground}.grown(clearing_radius) & world.limits();
  return world.load(around, Readiness::blocks).map([&] {
    BlockCursor cursor(world);
    bool clear = content.is_ground[cursor.at(ground).block] &&
                 cursor.at(ground + BlockPos{0, 1, 0}).block == air;
    const BlockPos margin{clearing_radius, 0, clearing_radius};
    for_each_cell({ground - margin, ground + margin}, [&](BlockPos p) {
      clear = clear && content.is_ground[cursor.at(p - BlockPos{0, 3, 0}).block] &&
              world.blocks().traits(cursor.at(p).block).surface != Surface::liquid;
      const bool is_behind = (p.x - ground.x) * ahead.x + (p.z - ground.z) * ahead.z < -0.5;
      for (int up = is_behind ? 2 : 1; clear && up <= clearing_height; ++up) {
        clear = !world.blocks().traits(cursor.at(p + BlockPos{0, up, 0}).block).solid;
      }
    });
    return clear;
  });
}

// Dry and bare, with nothing much higher or lower beside it.
bool is_open(const Survey& land, BlockPos p) {
  const FarSite* middle = land.at(p);
  bool open = true;
  for (int i = 0; i < 9; ++i) {
    const FarSite* site = land.at(p + BlockPos{(i % 3 - 1) * 4, 0, (i / 3 - 1) * 4});
    open = open && site->crown == air && site->liquid == air &&
           site->height <= middle->height + 1 && site->height >= middle->height - 2;
  }
  return open;
}

// How much of the view is left, 0..1, by what stands within a stone's throw.
double openness(const Survey& land, BlockPos ground, double yaw_degrees) {
  double sum = 0;
  constexpr int rays = 9;
  for (int ray = 0; ray < rays; ++ray) {
    const glm::dvec3 along = look_direction(yaw_degrees + 10.0 * ray - 40, 0);
    double steepest = -1;
    for (int metres = 8; const FarSite* site = land.at(
                             cell_of(corner_of(ground) + along * static_cast<double>(metres)));
         metres += 4) {
      steepest = std::max(steepest, (top_of(*site) - ground.y - 1.6) / metres);
    }
    sum +=
        std::clamp((0.07 - steepest) / 0.36, 0.0, 1.0) * (ray >= 2 && ray < rays - 2 ? 1.4 : 0.5);
  }
  return sum / rays;
}

// Adds the open spots around a viewpoint.
void look_around(const Generator& generator, const Viewpoint& view, std::vector<Viewpoint>& spots) {
  const Survey land(generator, view.ground, 4, 64);
  for_each_cell({{-8, 0, -8}, {8, 0, 8}}, [&](BlockPos step) {
    BlockPos p = view.ground + BlockPos{8 * step.x, 0, 8 * step.z};
    if (is_open(land, p)) {
      p.y = land.at(p)->height;
      const double open = openness(land, p, view.yaw_degrees);
      spots.push_back({p, view.yaw_degrees, view.merit * (0.01 + open * open)});
    }
  });
}

Result<std::optional<Spawn>> search_around(World& world, const Content& content, BlockPos middle) {
  std::vector<Viewpoint> spots;
  for (const Viewpoint& view :
       find_viewpoints(world.generator(), content, middle, viewpoints_compared)) {
    look_around(world.generator(), view, spots);
  }
  std::ranges::stable_sort(spots, std::greater(), &Viewpoint::merit);
  if (spots.empty() ||
      spots.front().merit == 0) {  // with nothing to see, the middle is as good as any
    spots.insert(spots.begin(), {middle});
  }
  for (Viewpoint& spot : std::span(spots).first(std::min<std::size_t>(spots.size(), 80))) {
    spot.ground.y = world.generator()
                        .ground(column_of(spot.ground))
                        .height[local_of({spot.ground.x, 0, spot.ground.z}).index()];
    const Result<bool> clear = is_clearing(world, content, spot);
    if (!clear) {
      return fail(clear.error());
    }
    if (*clear) {
      return Spawn{corner_of(spot.ground) + glm::dvec3(0.5, 1, 0.5), spot.yaw_degrees};
    }
  }
  return std::nullopt;
}

}  // namespace

Result<Spawn> find_spawn(World& world, const Content& content) {
  // Outward in a spiral, to get off an ocean or an ice cap.
  for (int map = 0; map < most_maps; ++map) {
    const BlockPos middle = cell_of(look_direction(137.5 * map, 0) * (6000 * std::sqrt(map)));
    const Result<std::optional<Spawn>> found =
        search_around(world, content, {middle.x, 0, middle.z});
    if (!found || *found) {
      return found.map([](const std::optional<Spawn>& spawn) { return *spawn; });
    }
  }
  return fail("this seed has no dry land to start on; try another");
}

}  // namespace terrapin::game
