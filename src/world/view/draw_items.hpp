#pragma once

#include "mesh/skyline.hpp"
#include "terrapin/world/world.hpp"

namespace terrapin::streaming {

constexpr std::uint8_t facing_bit(Face face) {
  return static_cast<std::uint8_t>(1 << index_of(face));
}
inline constexpr std::uint8_t all_facings = (1 << face_count) - 1;

/// Adds meshes to a draw list, culled by frustum and by facing. Each lies within `cells`.
class DrawItems {
 public:
  DrawItems(const Viewer& viewer, DrawList& list)
      : viewer_(viewer),
        eye_(cell_of(viewer.camera.position)),
        frustum_(viewer.camera),
        list_(list) {}

  void add(DrawItem item, const Box& cells) const {
    const auto [low, high] = from_eye(cells);
    if (!frustum_.touches(low, high)) {
      ++list_.outside_frustum;
      return;
    }
    for (const Face face : all_faces) {
      const bool turned_away =
          is_positive(face) ? low[axis_of(face)] >= 0 : high[axis_of(face)] <= 0;
      if (turned_away && viewer_.cull_hidden) {
        item.facings ^= facing_bit(face);
      }
    }
    list_.items.push_back(item);
    ++list_.drawn[item.level];
  }

  /// Whether the frustum may hold any of a box. If not, its mesh is counted as left out.
  bool is_in_frustum(const Box& cells) const {
    const auto [low, high] = from_eye(cells);
    const bool inside = frustum_.touches(low, high);
    list_.outside_frustum += inside ? 0 : 1;
    return inside;
  }
  /// Likewise for far land against the hills before it, which must have been asked about first.
  bool clears(Skyline& skyline, const Silhouette& land, TilePos ground) const {
    const bool shows = !viewer_.cull_hidden ||
                       skyline.admit(land, corner_of(ground.origin()) - viewer_.camera.position,
                                     static_cast<float>(ground.metres()));
    list_.out_of_sight += shows ? 0 : 1;
    return shows;
  }

  bool wants_casters() const { return viewer_.shadow_metres > 0; }
  void add_caster(const Caster& caster) const {
    const Box& cells = caster.cells;
    const int gap = std::max(
        {cells.min.x - eye_.x, cells.min.z - eye_.z, eye_.x - cells.max.x, eye_.z - cells.max.z});
    if (wants_casters() && gap < viewer_.shadow_metres) {
      list_.casters.push_back(caster);
    }
  }

  /// The upright sides of a box that may be in view, as facings.
  std::uint8_t sides_seen(const Box& cells) const {
    const auto [low, high] = from_eye(cells);
    std::uint8_t seen = 0;
    for (const Face side : side_faces) {
      const int axis = axis_of(side);
      glm::vec3 from = low;
      glm::vec3 to = high;
      from[axis] = to[axis] = is_positive(side) ? high[axis] : low[axis];
      if ((from[axis] < 0) == is_positive(side) && frustum_.touches(from, to)) {
        seen |= facing_bit(side);
      }
    }
    return seen;
  }
  /// Other quads of an item's mesh. They are neither culled nor counted.
  void add_sides(const DrawItem& item, std::uint8_t facings, const QuadGroups& groups) const {
    if (facings != 0) {
      list_.items.push_back({item.mesh, item.origin, item.level, facings, groups});
    }
  }

 private:
  std::pair<glm::vec3, glm::vec3> from_eye(const Box& cells) const {
    return {corner_of(cells.min) - viewer_.camera.position,
            corner_of(cells.max) + 1.0 - viewer_.camera.position};
  }

  const Viewer& viewer_;
  BlockPos eye_;
  Frustum frustum_;
  DrawList& list_;
};

}  // namespace terrapin::streaming
