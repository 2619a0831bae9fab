#include "mesh/smooth_mesher.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "base/scratch.hpp"
#include "mesh/far_merger.hpp"
#include "mesh/smooth_mesh.hpp"

namespace terrapin {
namespace {

constexpr int quarter_cells = smooth::points_across - 1;
// No bed shows through this much water.
constexpr float hiding_depth_metres = 13;

using Groups = std::array<std::vector<FarQuad>, QuadGroups::count>;

struct SmoothMemory {
  Groups land;
  Groups walls;
  Groups footings;
  Groups hems;
  FarMerger water;
  std::array<float, Relief::size * Relief::size> surface_y{};
};

// A rise over a run of one metre, as the shaders take it.
std::uint32_t pack_slope(float rise) {
  const int steps = std::min(static_cast<int>(std::sqrt(std::abs(rise) * 2048)), 127);
  return 128 + (rise < 0 ? -steps : steps);
}

class SmoothMesher {
 public:
  SmoothMesher(const BlockTable& blocks, const SmoothTile& tile)
      : blocks_(blocks), tile_(tile), points_(tile.relief.points) {}

  FarMesh run() {
    find_surface();
    mesh_.quads.reserve(9 * quarter_cells * quarter_cells + tile_.relief.trees.size() + 128);
    for (int index = 0; index < 4; ++index) {
      first_ = {(index & 1) * quarter_cells, 0, (index >> 1) * quarter_cells};
      const FarMesh& boxes = tile_.is_dug[index] ? tile_.boxes : tile_.builds;
      const FarQuarter& boxed = boxes.quarters[index];
      quarter_ = boxed;
      if (!tile_.is_dug[index]) {
        measure(!boxes.quads.empty());
        add_ground();
        add_water();
        quarter_.roughness = find_roughness();
      }
      add_trees();
      quarter_.land = append(memory_.land, boxes, boxed.land);
      quarter_.walls = append(memory_.walls, boxes, boxed.walls);
      quarter_.footings = append(memory_.footings, boxes, boxed.footings);
      quarter_.hems = append(memory_.hems, boxes, boxed.walls);
      mesh_.quarters[index] = quarter_;
    }
    return std::move(mesh_);
  }

 private:
  static std::vector<FarQuad>& group(Groups& groups, Surface surface, Face face) {
    return groups[QuadGroups::group(surface, face)];
  }
  int index_at(int x, int z) const { return Relief::index(first_.x + x, first_.z + z); }

  QuadGroups append(Groups& own, const FarMesh& boxes, const QuadGroups& boxed) {
    QuadGroups groups;
    std::vector<FarQuad>& quads = mesh_.quads;
    groups.starts[0] = static_cast<std::uint32_t>(quads.size());
    for (int i = 0; i < QuadGroups::count; ++i) {
      if (!boxes.quads.empty()) {
        own[i].insert(own[i].end(), boxes.quads.begin() + boxed.starts[i],
                      boxes.quads.begin() + boxed.starts[i + 1]);
      }
      quads.insert(quads.end(), own[i].begin(), own[i].end());
      groups.starts[i + 1] = static_cast<std::uint32_t>(quads.size());
      own[i].clear();
    }
    return groups;
  }

  // A lake's rim may lie between two points. The outer one is raised, or water would hang over it.
  void find_surface() {
    constexpr int row = Relief::size;
    int lowest_top = std::numeric_limits<int>::max();
    int highest_top = std::numeric_limits<int>::min();
    for (std::size_t i = 0; i < points_.size(); ++i) {
      const Relief::Point& point = points_[i];
      memory_.surface_y[i] = point.ground_y + point.canopy_metres;
      highest_top =
          point.liquid != air ? std::max<int>(highest_top, point.liquid_top) : highest_top;
      lowest_top = point.liquid == air ? std::min(lowest_top, static_cast<int>(point.ground_y) - 1)
                                       : lowest_top;
    }
    if (lowest_top >= highest_top) {
      return;
    }
    for_each_cell({{0, 0, 0}, {chunk_size, 0, chunk_size}}, [&](BlockPos p) {
      const int i = Relief::index(p.x, p.z);
      for (const int step : {-row - 1, -row, -row + 1, -1, 1, row - 1, row, row + 1}) {
        if (const Relief::Point& other = points_[i + step];
            other.liquid != air && points_[i].liquid == air) {
          memory_.surface_y[i] =
              std::max(memory_.surface_y[i], static_cast<float>(other.liquid_top + 1));
        }
      }
    });
  }

  // Its bounds and its silhouette, together with those of its builds.
  void measure(bool has_builds) {
    constexpr int plot_cells = quarter_cells / Silhouette::across;
    Silhouette& shape = quarter_.silhouette;
    int low_y = std::numeric_limits<int>::max();
    int high_y = std::numeric_limits<int>::min();
    is_deep_ = true;
    for (int plot = 0; plot < Silhouette::across * Silhouette::across; ++plot) {
      const int first =
          index_at(plot % Silhouette::across * plot_cells, plot / Silhouette::across * plot_cells);
      float lowest = memory_.surface_y[first];
      float highest = lowest;
      for_each_cell({{0, 0, 0}, {plot_cells, 0, plot_cells}}, [&](BlockPos p) {
        const int i = first + p.x + p.z * Relief::size;
        const float y = memory_.surface_y[i];
        const float water_y =
            points_[i].liquid != air ? static_cast<float>(points_[i].liquid_top + 1) : y;
        lowest = std::min(lowest, y);
        highest = std::max({highest, y, water_y});
        is_deep_ = is_deep_ && water_y - y >= hiding_depth_metres;
      });
      const auto top = static_cast<std::int16_t>(std::floor(highest));
      shape.solid[plot] = static_cast<std::int16_t>(std::floor(lowest) - 1);
      shape.highest[plot] = has_builds ? std::max(shape.highest[plot], top) : top;
      low_y = std::min<int>(low_y, shape.solid[plot]);
      high_y = std::max<int>(high_y, top);
    }
    const bool shows_builds = quarter_.low_y <= quarter_.high_y;
    quarter_.low_y = shows_builds ? std::min(quarter_.low_y, low_y) : low_y;
    quarter_.high_y = shows_builds ? std::max(quarter_.high_y, high_y) : high_y;
    quarter_.footing_y = low_y - footing_depth_metres;
    quarter_.is_smooth = true;
    if (is_deep_) {
      shape.solid.fill(static_cast<std::int16_t>(low_y));
    }
  }

  // One crag counts for less than ridges all over, and losing a river for more than either.
  float find_roughness() const {
    constexpr int most_shore_points_lost = 3;
    float sum = 0;
    int shore_points_lost = 0;
    float worst = 0;
    for_each_cell({{1, 0, 1}, {quarter_cells - 1, 0, quarter_cells - 1}}, [&](BlockPos p) {
      const int i = index_at(p.x, p.z);
      const int step = p.x % 2 + p.z % 2 * Relief::size;
      const float between = (memory_.surface_y[i - step] + memory_.surface_y[i + step]) / 2;
      worst = std::max(worst, std::abs(between - memory_.surface_y[i]));
      sum += std::abs(between - memory_.surface_y[i]);
      shore_points_lost +=
          points_[i].liquid != air && between > static_cast<float>(points_[i].liquid_top + 1) ? 1
                                                                                              : 0;
    });
    return shore_points_lost > most_shore_points_lost
               ? std::numeric_limits<float>::max()
               : std::max(worst / 3, 3 * sum / (quarter_cells * quarter_cells));
  }

  std::uint32_t place_of(int x, int z, float y) const {
    const auto parts = static_cast<std::uint32_t>(
        std::max(y - static_cast<float>(tile_.floor_y), 0.0F) * smooth::point_parts);
    return (first_.x + x) | (first_.z + z) << 6 | parts << 12;
  }

  smooth::Point point_at(int x, int z) const {
    const int i = index_at(x, z);
    const Relief::Point& point = points_[i];
    int sky = max_light;
    // Beside a dry point, its darkness would spread up the shore.
    if (std::ranges::all_of(
            std::array{0, -1, 1, -Relief::size, Relief::size, -Relief::size - 1, Relief::size + 1},
            [&](int step) { return points_[i + step].liquid != air; })) {
      const int depth = point.liquid_top + 1 - static_cast<int>(std::floor(memory_.surface_y[i]));
      sky = std::clamp(sky - depth * (1 + blocks_.traits(point.liquid).dimming), 0, sky);
    }
    const float per_metre = 1 / static_cast<float>(2 << tile_.level);
    const auto slope = [&](int step) {
      return pack_slope((points_[i + step].ground_y - points_[i - step].ground_y) * per_metre);
    };
    return {place_of(x, z, memory_.surface_y[i]) |
                static_cast<std::uint32_t>(point.shade * 7) << 26 |
                static_cast<std::uint32_t>(sky / 2) << 29,
            point.top | slope(1) << 16 | slope(Relief::size) << 24};
  }

  // An unlit box's face, as wide as the quarter.
  FarQuad dark_quad(Face face, int x, int z, int y, int length) const {
    return {static_cast<std::uint32_t>((first_.x + x) | (first_.z + z) << 5 |
                                       (quarter_cells - 1) << 10 | index_of(face) << 15 |
                                       (y - tile_.floor_y) << 18),
            points_[index_at(0, 0)].top | static_cast<std::uint32_t>(length - 1) << 16 |
                level_ground << 24};
  }

  void add_ground() {
    std::vector<FarQuad>& grid = group(memory_.land, smooth::surface, smooth::points);
    if (is_deep_) {
      group(memory_.land, Surface::opaque, Face::up)
          .push_back(dark_quad(Face::up, 0, 0, quarter_.silhouette.solid[0], quarter_cells));
    } else {
      for_each_cell({{0, 0, 0}, {quarter_cells, 0, quarter_cells}},
                    [&](BlockPos p) { grid.push_back(point_at(p.x, p.z)); });
    }
    std::ranges::for_each(side_faces, [&](Face side) { add_side(side, grid); });
  }

  void add_side(Face side, std::span<const smooth::Point> grid) {
    const BlockPos out = normal_of(side);
    constexpr int row = smooth::points_across;
    std::vector<FarQuad>& wall = group(memory_.walls, smooth::surface, side);
    std::vector<FarQuad>& hem = group(memory_.hems, smooth::surface, side);
    wall.resize(2 * row);
    hem.resize(2 * row);
    const int step = out.x == 0 ? 1 : Relief::size;
    const float hem_metres = 1.5F * static_cast<float>(1 << tile_.level) + 2;
    for (int i = 0; i < row; ++i) {
      const int along = side == Face::south || side == Face::west ? i : quarter_cells - i;
      const int x = out.x == 0 ? along : std::max(out.x, 0) * quarter_cells;
      const int z = out.z == 0 ? along : std::max(out.z, 0) * quarter_cells;
      const smooth::Point top = grid.empty() ? point_at(x, z) : grid[x + z * row];
      const auto lowered_to = [&](float y) {
        constexpr std::uint32_t light_bits = ~0U << 26;
        return smooth::Point{place_of(x, z, y) | (top.place & light_bits), top.look};
      };
      const float* y = &memory_.surface_y[index_at(x, z)];
      wall[i] = hem[i] = top;
      hem[i + row] = lowered_to(std::min({y[-step], y[0], y[step]}) - hem_metres);
      wall[i + row] = lowered_to(static_cast<float>(quarter_.footing_y + 1));
    }
    for (int y = tile_.floor_y; y <= quarter_.footing_y; y += most_side_metres) {
      group(memory_.footings, Surface::opaque, side)
          .push_back(dark_quad(side, std::max(out.x, 0) * (quarter_cells - 1),
                               std::max(out.z, 0) * (quarter_cells - 1), y,
                               std::min(quarter_.footing_y + 1 - y, most_side_metres)));
    }
  }

  // Over each cell that has a wet corner. The ground that rises through it makes the shore.
  void add_water() {
    FarMerger& water = memory_.water;
    water.clear();
    for (int z = 0; z < quarter_cells; ++z) {
      for (int x = 0; x < quarter_cells; ++x) {
        const Relief::Point* wet = nullptr;
        for (const int step : {0, 1, Relief::size, Relief::size + 1}) {
          const Relief::Point& corner = points_[index_at(x, z) + step];
          if (corner.liquid != air && (wet == nullptr || corner.liquid_top < wet->liquid_top)) {
            wet = &corner;
          }
        }
        if (wet != nullptr) {
          constexpr std::uint32_t in_daylight = 7U << 29;
          const std::uint32_t place = (first_.x + x) | (first_.z + z) << 5 |
                                      index_of(Face::up) << 15 |
                                      (wet->liquid_top - tile_.floor_y) << 18;
          water.add({place | in_daylight, wet->liquid | level_ground << 24}, first_.x + x);
        }
      }
      water.end_line_and_join();
    }
    group(memory_.land, Surface::liquid, Face::up) = water.quads;
  }

  void add_trees() {
    const int quarter_metres = quarter_cells << tile_.level;
    Silhouette& shape = quarter_.silhouette;
    for (const FarTree& tree : tile_.relief.trees) {
      const int x = tree.x - (first_.x << tile_.level);
      const int z = tree.z - (first_.z << tile_.level);
      if (std::min(x, z) < 0 || std::max(x, z) >= quarter_metres) {
        continue;
      }
      const int foot_y = ground_under(tree);
      const auto parts = [&](int metres) { return metres * smooth::tree_parts >> tile_.level; };
      const int width = std::clamp(static_cast<int>(std::lround(2 * tree.radius)), 1,
                                   2 * FarTree::most_radius_metres);
      group(memory_.land, smooth::surface, smooth::trees)
          .push_back({static_cast<std::uint32_t>(parts(tree.x) | parts(tree.z) << 8 |
                                                 (foot_y - tile_.floor_y) << 16 |
                                                 static_cast<int>(tree.outline) << 27 |
                                                 (tree.has_pale_bark ? 1 << 29 : 0)),
                      tree.crown |
                          static_cast<std::uint32_t>(tree.height << 16 |
                                                     std::min(tree.bare_height, 31) << 22) |
                          static_cast<std::uint32_t>(width) << 27});
      const int top = foot_y + tree.height;
      const auto plot_of = [&](int metres) { return metres * Silhouette::across / quarter_metres; };
      std::int16_t& highest = shape.highest[plot_of(x) + plot_of(z) * Silhouette::across];
      highest = std::max(highest, static_cast<std::int16_t>(top));
      shape.overhang_metres = std::max(shape.overhang_metres, width / 2 + 2);
      quarter_.high_y = std::max(quarter_.high_y, top);
    }
  }

  int ground_under(const FarTree& tree) const {
    const float* y =
        &memory_.surface_y[Relief::index(tree.x >> tile_.level, tree.z >> tile_.level)];
    const auto share = [&](int metres) {
      return static_cast<float>(metres & ((1 << tile_.level) - 1)) /
             static_cast<float>(1 << tile_.level);
    };
    const float north = y[0] + (y[1] - y[0]) * share(tree.x);
    const float south = y[Relief::size] + (y[Relief::size + 1] - y[Relief::size]) * share(tree.x);
    return static_cast<int>(std::floor(north + (south - north) * share(tree.z)));
  }

  const BlockTable& blocks_;
  const SmoothTile& tile_;
  const decltype(Relief::points)& points_;
  SmoothMemory& memory_ = scratch<SmoothMemory>();
  FarMesh mesh_;
  FarQuarter quarter_;
  BlockPos first_;  // its first cell
  bool is_deep_ = false;
};

}  // namespace

FarMesh mesh_smooth_land(const BlockTable& blocks, const SmoothTile& tile) {
  return SmoothMesher(blocks, tile).run();
}

}  // namespace terrapin
