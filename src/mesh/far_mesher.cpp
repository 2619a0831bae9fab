#include "mesh/far_mesher.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "base/scratch.hpp"
#include "mesh/far_merger.hpp"

namespace terrapin {
namespace {

using Runs = std::span<const FarRun>;

constexpr int half = chunk_size / 2;

// Light comes in from the sides under a crown or a roof, but not underground.
constexpr int sky_under_crown = 13;
constexpr int sky_under_roof = 11;
constexpr int daylit_depth_metres = 16;

using Mergers = std::array<FarMerger, QuadGroups::count>;

struct FarMemory {
  Mergers land;
  Mergers walls;
  Mergers footings;
  std::array<std::uint8_t, FarLand::size * FarLand::size> slopes{};
};

class FarMesher {
 public:
  FarMesher(const BlockTable& blocks, const FarLand& land) : blocks_(blocks), land_(land) {}

  FarMesh run() {
    find_slopes();
    for (int index = 0; index < 4; ++index) {
      first_ = {(index & 1) * half, 0, (index >> 1) * half};
      quarter_ = {.footing_y = lowest_ground() - footing_depth_metres,
                  .silhouette = trace_silhouette()};
      for (const Face face : all_faces) {
        mesh_direction(face);
      }
      append(memory_.land, quarter_.land);
      append(memory_.walls, quarter_.walls);
      append(memory_.footings, quarter_.footings);
      mesh_.quarters[index] = quarter_;
    }
    return std::move(mesh_);
  }

 private:
  // One cell, while its faces of one direction are made.
  struct Spot {
    Face face;
    int x;
    int z;
    int cell;
  };

  void append(Mergers& mergers, QuadGroups& groups) {
    groups.starts[0] = static_cast<std::uint32_t>(mesh_.quads.size());
    for (int group = 0; group < QuadGroups::count; ++group) {
      mesh_.quads.insert(mesh_.quads.end(), mergers[group].quads.begin(),
                         mergers[group].quads.end());
      groups.starts[group + 1] = static_cast<std::uint32_t>(mesh_.quads.size());
      mergers[group].clear();
    }
  }

  int lowest_ground() const {
    int lowest = max_coordinate;
    for_each_cell({first_ - BlockPos{1, 0, 1}, first_ + BlockPos{half, 0, half}}, [&](BlockPos p) {
      lowest = std::min<int>(lowest, land_.relief[FarLand::index(p.x, p.z)]);
    });
    return lowest;
  }

  Silhouette trace_silhouette() const {
    constexpr int plot_cells = half / Silhouette::across;
    const auto below_all = static_cast<std::int16_t>(land_.floor_y - 1);
    Silhouette shape;
    shape.solid.fill(std::numeric_limits<std::int16_t>::max());
    shape.highest.fill(below_all);
    for_each_cell({{0, 0, 0}, {half - 1, 0, half - 1}}, [&](BlockPos p) {
      const int plot = p.x / plot_cells + p.z / plot_cells * Silhouette::across;
      std::int16_t solid = below_all;
      for (const FarRun& run : land_.at(FarLand::index(first_.x + p.x, first_.z + p.z))) {
        solid = run.bottom == solid + 1 && surface_of(run) == Surface::opaque ? run.top : solid;
        shape.highest[plot] = std::max(shape.highest[plot], run.top);
      }
      shape.solid[plot] = std::min(shape.solid[plot], solid);
    });
    return shape;
  }

  void find_slopes() {
    const float per_metre = 16.0F / static_cast<float>(2 << land_.level);
    const auto code = [&](int cell, int step) {
      const int rise = land_.relief[cell + step] - land_.relief[cell - step];
      const int steps = std::min(
          static_cast<int>(std::sqrt(static_cast<float>(std::abs(rise)) * per_metre) + 0.4F), 7);
      return 8 + (rise < 0 ? -steps : steps);
    };
    for (int cell = FarLand::index(0, 0); cell <= FarLand::index(chunk_size - 1, chunk_size - 1);
         ++cell) {
      memory_.slopes[cell] =
          static_cast<std::uint8_t>(code(cell, 1) | code(cell, FarLand::size) << 4);
    }
  }

  Surface surface_of(const FarRun& run) const {
    const Surface surface = blocks_.traits(run.block).surface;
    return surface == Surface::cutout ? Surface::opaque : surface;
  }
  bool hides(const FarRun& cover, const FarRun& run) const {
    return cover.block == run.block || surface_of(cover) == Surface::opaque;
  }

  // The sky light in an open metre of a cell.
  int sky_at(int cell, int y) const {
    const Runs runs = land_.at(cell);
    int level = max_light;
    for (auto run = runs.rbegin(); run != runs.rend() && run->top >= y; ++run) {
      if (surface_of(*run) == Surface::opaque) {
        const int under_roof = y <= land_.relief[cell] ? 0 : sky_under_roof;
        level = std::min(level, blocks_.traits(run->block).opaque() ? under_roof : sky_under_crown);
      } else if (const int dimming = blocks_.traits(run->block).dimming; dimming > 0) {
        level -= (run->top + 1 - std::max<int>(run->bottom, y)) * (1 + dimming);
      }
    }
    return std::max(level, 0);
  }

  void emit(FarMerger& merger, const Spot& spot, const FarRun& run, int bottom, int top,
            int sky) const {
    // Where slope would not show, leaving it out lets quads merge.
    const bool is_crown = run.top > land_.relief[spot.cell];
    const bool exact = run.exact || surface_of(run) != Surface::opaque;
    const std::uint32_t slope = exact || sky < 2 || (is_crown && land_.level < 3)
                                    ? level_ground
                                    : memory_.slopes[spot.cell];
    for (; bottom <= top; bottom += most_side_metres) {
      const std::uint32_t place =
          spot.x | spot.z << 5 | index_of(spot.face) << 15 | (bottom - land_.floor_y) << 18;
      const std::uint32_t look =
          run.block | (exact ? 1 << 15 : 0) | std::min(top - bottom, most_side_metres - 1) << 16;
      merger.add({place | static_cast<std::uint32_t>(sky / 2) << 29, look | slope << 24},
                 axis_of(spot.face) == 0 ? spot.z : spot.x);
    }
  }

  void emit_land(const Spot& spot, const FarRun& run, int bottom, int top, int open_cell) {
    if (bottom > top) {
      return;
    }
    const int middle = (bottom + top + 1) / 2 + normal_of(spot.face).y;
    const int sky = sky_at(open_cell, middle);
    emit(memory_.land[QuadGroups::group(surface_of(run), spot.face)], spot, run, bottom, top, sky);
    const bool is_first = quarter_.low_y > quarter_.high_y;
    quarter_.low_y = is_first ? bottom : std::min(quarter_.low_y, bottom);
    quarter_.high_y = is_first ? top : std::max(quarter_.high_y, top);
  }

  void emit_wall(const Spot& spot, const FarRun& run, int bottom, int top) {
    const int group = QuadGroups::group(surface_of(run), spot.face);
    const int sky = sky_at(spot.cell, std::max<int>(top, land_.relief[spot.cell]) + 1);
    emit(memory_.footings[group], spot, run, bottom, std::min(top, quarter_.footing_y), 0);
    // Well down among diggings, a wall is likelier to be seen from a hall than from the sky.
    const int dark_y =
        run.exact ? std::max(land_.relief[spot.cell] - daylit_depth_metres, quarter_.footing_y)
                  : quarter_.footing_y;
    emit(memory_.walls[group], spot, run, std::max(bottom, quarter_.footing_y + 1),
         std::min(top, dark_y), 0);
    emit(memory_.walls[group], spot, run, std::max(bottom, dark_y + 1), top, sky);
  }

  void mesh_level_faces(const Spot& spot) {
    const Runs runs = land_.at(spot.cell);
    for (std::size_t i = 0; i < runs.size(); ++i) {
      const FarRun& run = runs[i];
      const bool is_covered =
          i + 1 < runs.size() && runs[i + 1].bottom == run.top + 1 && hides(runs[i + 1], run);
      const bool is_borne = i > 0 && runs[i - 1].top + 1 == run.bottom && hides(runs[i - 1], run);
      if (spot.face == Face::up && !is_covered) {
        emit_land(spot, run, run.top, run.top, spot.cell);
      } else if (spot.face == Face::down && !is_borne && run.bottom > land_.floor_y) {
        emit_land(spot, run, run.bottom, run.bottom, spot.cell);
      }
    }
  }

  void mesh_side_faces(const Spot& spot, bool on_border) {
    const BlockPos normal = normal_of(spot.face);
    const int beside = spot.cell + normal.x + normal.z * FarLand::size;
    Runs others = land_.at(beside);
    for (const FarRun& run : land_.at(spot.cell)) {
      int y = run.bottom;
      while (!others.empty() && others.front().top < y) {
        others = others.subspan(1);
      }
      for (const FarRun& other : others) {
        if (other.bottom > run.top) {
          break;
        }
        emit_land(spot, run, y, other.bottom - 1, beside);
        const int bottom = std::max<int>(y, other.bottom);
        y = std::min(run.top, other.top) + 1;
        if (!hides(other, run)) {
          emit_land(spot, run, bottom, y - 1, beside);
        } else if (on_border && (run.exact || surface_of(run) == Surface::opaque)) {  // not the sea
          emit_wall(spot, run, bottom, y - 1);
        }
      }
      emit_land(spot, run, y, run.top, beside);
    }
  }

  void mesh_direction(Face face) {
    const int axis = axis_of(face);
    for (int line = 0; line < half; ++line) {
      for (int u = 0; u < half; ++u) {
        const int x = first_.x + (axis == 0 ? line : u);
        const int z = first_.z + (axis == 0 ? u : line);
        const Spot spot{face, x, z, FarLand::index(x, z)};
        axis == 1 ? mesh_level_faces(spot)
                  : mesh_side_faces(spot, line == (is_positive(face) ? half - 1 : 0));
      }
      for (const Surface surface : {Surface::opaque, Surface::translucent, Surface::liquid}) {
        FarMerger& merger = memory_.land[QuadGroups::group(surface, face)];
        axis == 1 ? merger.end_line_and_join() : merger.end_line();
      }
    }
  }

  const BlockTable& blocks_;
  const FarLand& land_;
  FarMemory& memory_ = scratch<FarMemory>();
  FarMesh mesh_;
  FarQuarter quarter_;
  BlockPos first_;  // its first cell
};

}  // namespace

FarMesh mesh_far_land(const BlockTable& blocks, const FarLand& land) {
  return FarMesher(blocks, land).run();
}

}  // namespace terrapin
