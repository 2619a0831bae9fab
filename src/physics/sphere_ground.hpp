// What one sphere meets among the blocks.
#pragma once

#include <span>
#include <vector>

#include "terrapin/voxel/block_query.hpp"

namespace terrapin::physics {

struct Touch {
  glm::vec3 normal{0};  ///< Towards the box.
  float distance = 0;   ///< From the centre; negative inside.
  glm::vec3 low{0};     ///< The box, from the centre.
  glm::vec3 high{0};
  bool is_unloaded = false;
};

/// With a box that is given from the centre.
Touch touch_box(const glm::vec3& low, const glm::vec3& high);

struct Immersion {
  float share = 0;  ///< Of its volume.
  float wading = 1;
  glm::vec3 current{0};
};

class SphereGround {
 public:
  /// Valid until the next call. A box that lies behind a nearer one's plane is left out, or a ball
  /// would trip over the seams of a floor.
  std::span<const Touch> find(BlockCursor& cursor, const glm::dvec3& centre, float reach,
                              int top_y);

  bool saw_liquid() const { return saw_liquid_; }

 private:
  void look_into(BlockCursor& cursor, BlockPos cell, const glm::dvec3& centre, float reach,
                 int top_y);

  std::vector<Touch> touches_;
  bool saw_liquid_ = false;
};

Immersion immerse(BlockCursor& cursor, const glm::dvec3& centre, float radius);

}  // namespace terrapin::physics
