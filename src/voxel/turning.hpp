// Turning and flipping shapes within their cells.
#pragma once

#include "terrapin/voxel/shape.hpp"

namespace terrapin {

/// Clockwise from above.
inline constexpr std::array compass{Face::north, Face::east, Face::south, Face::west};

/// From facing north, by so many quarters clockwise.
Shape turned(Shape shape, int quarters);
/// Only its boxes, and only if `flip`.
Shape flipped(Shape shape, int axis, bool flip);
/// From standing on the floor to standing out from the south side.
Shape tipped_north(Shape shape);

}  // namespace terrapin
