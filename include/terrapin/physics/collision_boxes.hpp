// The solid part of a world, for another physics engine. Any thread may call, while nobody edits.
#pragma once

#include "terrapin/voxel/block_query.hpp"

namespace terrapin {

struct CollisionBox {
  glm::dvec3 low{0};
  glm::dvec3 high{0};
};

/// Exactly what stops a body in the loaded cells of `box`, in metres from the world's origin. Cubes
/// are merged within each chunk, so that one chunk's can be renewed alone; a shape gives its own
/// boxes.
/// It asks for every chunk that the box touches, so keep that to what you have.
std::vector<CollisionBox> find_collision_boxes(const BlockQuery& world, const Box& box);

}  // namespace terrapin
