#include "terrapin/voxel/shape.hpp"

#include <glm/common.hpp>

#include "terrapin/voxel/block_query.hpp"
#include "terrapin/voxel/tile.hpp"

namespace terrapin {
namespace {

unsigned join_stairs(const Shape& shape, const Beside& beside) {
  const auto stairs_at = [&](Face side) {
    const Shape* other = beside.shapes[index_of(side)];
    return other != nullptr && other->joining == Joining::stairs && other->family == shape.family
               ? other
               : nullptr;
  };
  const auto turns = [&](const Shape* other) {
    return other != nullptr && axis_of(other->facing) != axis_of(shape.facing);
  };
  // A straight flight is not broken by one that passes it.
  const auto runs_on = [&](Face side) {
    return stairs_at(side) != nullptr && stairs_at(side)->facing == shape.facing;
  };
  if (const Shape* behind = stairs_at(shape.facing);
      turns(behind) && !runs_on(opposite(behind->facing))) {
    return side_bit(behind->facing);
  }
  if (const Shape* before = stairs_at(opposite(shape.facing));
      turns(before) && !runs_on(before->facing)) {
    return side_bit(before->facing) << 8;
  }
  return 0;
}

}  // namespace

unsigned find_joints(const Shape& shape, const Beside& beside) {
  if (shape.joining != Joining::rails) {
    return shape.joining == Joining::stairs ? join_stairs(shape, beside) : 0;
  }
  unsigned joints = beside.opaque & all_sides;
  for (const Face side : side_faces) {
    const Shape* other = beside.shapes[index_of(side)];
    if (other != nullptr && other->family == shape.family &&
        (other->offers & side_bit(opposite(side))) != 0) {
      joints |= side_bit(side);
    }
  }
  return joints;
}

Parts BlockCursor::parts_at(BlockPos pos) {
  const BlockTable& blocks = world_.blocks();
  const Shape* shape = blocks.traits(at(pos).block).shape.get();
  Parts parts;
  if (shape == nullptr) {
    parts.count = 1;
    return parts;
  }
  const unsigned joints =
      blocks.joints(*shape, [&](Face side) { return at(pos + normal_of(side)).block; });
  for (const ShapeBox& box : shape->boxes) {
    if (!box.is_there(joints)) {
      continue;
    }
    if (shape->plant && parts.count > 0) {
      parts.boxes[0] = {glm::min(parts.boxes[0].low, box.low),
                        glm::max(parts.boxes[0].high, box.high)};
    } else {
      parts.boxes[parts.count++] = box;
    }
  }
  return parts;
}

}  // namespace terrapin
