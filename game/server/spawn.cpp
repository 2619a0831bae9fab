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
constexpr std::size_t most_spots_tried = 80;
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

using Rays = std::array<glm::dvec3, 9>;

Rays rays_towards(double yaw_degrees) {
  Rays rays;
  for (int ray = 0; ray < std::ssize(rays); ++ray) {
    rays[ray] = look_direction(yaw_degrees + 10.0 * ray - 40, 0);
  }
  return rays;
}

// How much of the view is left, 0..1, by what stands within a stone's throw.
double openness(const Survey& land, BlockPos ground, const Rays& all) {
  double sum = 0;
  constexpr int rays = std::tuple_size_v<Rays>;
  for (int ray = 0; ray < rays; ++ray) {
    const glm::dvec3 along = all[ray];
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

// The open spots around some viewpoints, best first. No spot is much better than its viewpoint, so
// the land around a lesser one is surveyed only once it could have the next.
class Spots {
 public:
  Spots(const Generator& generator, std::vector<Viewpoint> views)
      : generator_(generator), views_(std::move(views)) {}

  /// Null after the last.
  const Viewpoint* at(std::size_t rank) {
    for (; surveyed_ < views_.size() &&
           (rank >= spots_.size() || spots_[rank].merit < most_gain * views_[surveyed_].merit);
         ++surveyed_) {
      look_around(views_[surveyed_]);
      std::ranges::stable_sort(spots_, std::greater(), &Viewpoint::merit);
    }
    return rank < spots_.size() ? &spots_[rank] : nullptr;
  }

 private:
  static constexpr double most_gain = 1.011;

  void look_around(const Viewpoint& view) {
    const Survey land(generator_, view.ground, 4, 64);
    const Rays rays = rays_towards(view.yaw_degrees);
    for_each_cell({{-8, 0, -8}, {8, 0, 8}}, [&](BlockPos step) {
      BlockPos p = view.ground + BlockPos{8 * step.x, 0, 8 * step.z};
      if (is_open(land, p)) {
        p.y = land.at(p)->height;
        const double open = openness(land, p, rays);
        spots_.push_back({p, view.yaw_degrees, view.merit * (0.01 + open * open)});
      }
    });
  }

  const Generator& generator_;
  std::vector<Viewpoint> views_;
  std::size_t surveyed_ = 0;
  std::vector<Viewpoint> spots_;
};

Result<std::optional<Spawn>> search_around(World& world, const Content& content, BlockPos middle) {
  Spots spots(world.generator(),
              find_viewpoints(world.generator(), content, middle, viewpoints_compared));
  // With nothing to see, the middle is as good as any.
  const std::size_t extra = spots.at(0) == nullptr || spots.at(0)->merit == 0 ? 1 : 0;
  for (std::size_t tries = 0;
       tries < most_spots_tried && (tries < extra || spots.at(tries - extra) != nullptr); ++tries) {
    Viewpoint spot = tries < extra ? Viewpoint{middle} : *spots.at(tries - extra);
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
