#pragma once

#include "terrapin/world/world.hpp"

namespace terrapin::streaming {

/// Adds meshes to a draw list, culled by frustum and by facing.
class DrawItems {
 public:
  DrawItems(const Viewer& viewer, DrawList& list)
      : viewer_(viewer), frustum_(viewer.camera), list_(list) {}

  /// The mesh's origin is the lowest corner of `cells`.
  void add(MeshHandle mesh, const QuadGroups& groups, const Box& cells) const {
    const glm::vec3 low(corner_of(cells.min) - viewer_.camera.position);
    const glm::vec3 high(corner_of(cells.max) + 1.0 - viewer_.camera.position);
    if (!frustum_.touches(low, high)) {
      ++list_.outside_frustum;
      return;
    }
    unsigned facings = 0;
    for (const Face face : all_faces) {
      const bool turned_to_eye =
          is_positive(face) ? low[axis_of(face)] < 0 : high[axis_of(face)] > 0;
      facings |= (turned_to_eye || !viewer_.cull_hidden ? 1U : 0U) << index_of(face);
    }
    list_.items.push_back({mesh, cells.min, static_cast<std::uint8_t>(facings), groups});
  }

 private:
  const Viewer& viewer_;
  Frustum frustum_;
  DrawList& list_;
};

}  // namespace terrapin::streaming
