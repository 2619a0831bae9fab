#include "voxel/turning.hpp"

#include <span>
#include <utility>

namespace terrapin {
namespace {

std::uint16_t turn_sides(std::uint16_t sides) {
  unsigned turned = sides & ~(all_sides | all_sides << 8);
  for (int i = 0; i < 4; ++i) {
    for (const int shift : {0, 8}) {
      turned |= (sides >> shift & side_bit(compass[i])) != 0
                    ? side_bit(compass[(i + 1) % 4]) << shift
                    : 0;
    }
  }
  return static_cast<std::uint16_t>(turned);
}

}  // namespace

Shape turned(Shape shape, int quarters) {
  shape.facing = compass[quarters];
  for (; quarters > 0; --quarters) {
    for (ShapeBox& each : shape.boxes) {
      each = {{1 - each.high.z, each.low.y, each.low.x},
              {1 - each.low.z, each.high.y, each.high.x},
              turn_sides(each.when),
              turn_sides(each.unless),
              each.texture};
    }
    shape.offers = turn_sides(shape.offers);
    shape.anchors = turn_sides(shape.anchors);
  }
  return shape;
}

Shape flipped(Shape shape, int axis, bool flip) {
  for (ShapeBox& each : std::span(shape.boxes).first(flip ? shape.boxes.size() : 0)) {
    each.low[axis] = 1 - std::exchange(each.high[axis], 1 - each.low[axis]);
  }
  return shape;
}

Shape tipped_north(Shape shape) {
  for (ShapeBox& each : shape.boxes) {
    std::swap(each.low.y, each.low.z);
    std::swap(each.high.y, each.high.z);
  }
  shape.anchors = shape.anchors != 0 ? side_bit(Face::south) : std::uint16_t{0};
  return flipped(std::move(shape), 2, true);
}

}  // namespace terrapin
