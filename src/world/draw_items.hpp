#pragma once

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
      : viewer_(viewer), frustum_(viewer.camera), list_(list) {}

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

  bool wants_casters() const { return viewer_.shadow_metres > 0; }
  void add_caster(const DrawItem& item, const Box& cells) const {
    const auto [low, high] = from_eye(cells);
    const float gap = std::max({low.x, low.z, -high.x, -high.z});
    if (wants_casters() && gap < viewer_.shadow_metres) {
      list_.casters.push_back({item, cells});
    }
  }

  /// For quads that lie on the sides of the box itself. They are not counted.
  void add_walls(DrawItem item, const Box& cells) const {
    const auto [low, high] = from_eye(cells);
    for (const Face side : side_faces) {
      const int axis = axis_of(side);
      glm::vec3 from = low;
      glm::vec3 to = high;
      from[axis] = to[axis] = is_positive(side) ? high[axis] : low[axis];
      if ((from[axis] < 0) != is_positive(side) || !frustum_.touches(from, to)) {
        item.facings &= static_cast<std::uint8_t>(~facing_bit(side));
      }
    }
    if (item.facings != 0) {
      list_.items.push_back(item);
    }
  }

 private:
  std::pair<glm::vec3, glm::vec3> from_eye(const Box& cells) const {
    return {corner_of(cells.min) - viewer_.camera.position,
            corner_of(cells.max) + 1.0 - viewer_.camera.position};
  }

  const Viewer& viewer_;
  Frustum frustum_;
  DrawList& list_;
};

}  // namespace terrapin::streaming
