#include "terrapin/voxel/ray.hpp"

#include <cmath>
#include <glm/geometric.hpp>
#include <limits>
#include <optional>

namespace terrapin {
namespace {

int smallest_axis(const glm::dvec3& v) {
  if (v.y <= v.x && v.y <= v.z) {
    return 1;
  }
  return v.x <= v.z ? 0 : 2;
}

// Whether a ray that is outside the world at `cell` can never come back.
bool has_left(const Box& limits, BlockPos cell, const glm::dvec3& direction) {
  for (int axis = 0; axis < 3; ++axis) {
    if ((cell[axis] < limits.min[axis] && direction[axis] <= 0) ||
        (cell[axis] > limits.max[axis] && direction[axis] >= 0)) {
      return true;
    }
  }
  return false;
}

struct Entry {
  double distance;
  int axis;
};

// Where a ray that came into a cell at `into` first meets one of its parts. `from` is the ray's
// origin, from the cell's corner.
std::optional<Entry> meet(const Parts& parts, const glm::dvec3& from, const glm::dvec3& unit,
                          Entry into) {
  std::optional<Entry> first;
  for (const ShapeBox& box : parts) {
    Entry entry = into;
    double exit = std::numeric_limits<double>::infinity();
    for (int axis = 0; axis < 3; ++axis) {
      if (unit[axis] == 0) {
        exit = from[axis] < box.low[axis] || from[axis] > box.high[axis] ? -1 : exit;
        continue;
      }
      const double to_low = (box.low[axis] - from[axis]) / unit[axis];
      const double to_high = (box.high[axis] - from[axis]) / unit[axis];
      entry = std::min(to_low, to_high) > entry.distance ? Entry{std::min(to_low, to_high), axis}
                                                         : entry;
      exit = std::min(exit, std::max(to_low, to_high));
    }
    first = entry.distance <= exit && (!first || entry.distance < first->distance) ? entry : first;
  }
  return first;
}

}  // namespace

// Amanatides and Woo's walk, measured from the first cell so that it is as exact far out.
RayResult cast_ray(const BlockQuery& world, const glm::dvec3& origin, const glm::dvec3& direction,
                   double max_metres, Liquids liquids) {
  const double length = glm::length(direction);
  if (length == 0 || !std::isfinite(length + origin.x + origin.y + origin.z)) {
    return {};
  }
  const glm::dvec3 unit = direction / length;
  BlockPos cell = cell_of(origin);
  const glm::dvec3 inside = origin - corner_of(cell);

  glm::dvec3 per_cell(std::numeric_limits<double>::infinity());
  glm::dvec3 next_border = per_cell;
  for (int axis = 0; axis < 3; ++axis) {
    if (unit[axis] != 0) {
      per_cell[axis] = 1 / std::abs(unit[axis]);
      next_border[axis] = (unit[axis] > 0 ? 1 - inside[axis] : inside[axis]) / std::abs(unit[axis]);
    }
  }

  const BlockTable& blocks = world.blocks();
  const Box limits = world.limits();
  BlockCursor cursor(world);
  int axis = smallest_axis(per_cell);
  for (double distance = 0; distance <= max_metres;) {
    const Cell found = cursor.at(cell);
    const Face face = face_along(axis, unit[axis] < 0);
    if (found.presence == Presence::unloaded) {
      return {RayResult::Kind::unloaded, cell, face, distance};
    }
    if (found.presence == Presence::outside && has_left(limits, cell, unit)) {
      break;
    }
    const BlockTraits& traits = blocks.traits(found.block);
    if (traits.surface != Surface::none && (traits.surface != Surface::liquid ||
                                            (liquids == Liquids::hit && !traits.liquid.flowing))) {
      const Entry into{distance, axis};
      const std::optional<Entry> met =
          traits.shape ? meet(cursor.parts_at(cell), origin - corner_of(cell), unit, into) : into;
      if (met && met->distance <= max_metres) {
        return {RayResult::Kind::hit, cell, face_along(met->axis, unit[met->axis] < 0),
                met->distance, found.block};
      }
    }
    axis = smallest_axis(next_border);
    distance = next_border[axis];
    next_border[axis] += per_cell[axis];
    cell[axis] += unit[axis] > 0 ? 1 : -1;
  }
  return {};
}

bool Reach::reaches(const BlockQuery& world, const glm::dvec3& eye, const glm::dvec3& point) const {
  // A point on a block's face is not hidden by that block.
  constexpr double skin_metres = 1e-6;
  const double distance = glm::distance(eye, point);
  return distance <= metres &&
         cast_ray(world, eye, point - eye, distance - skin_metres).kind == RayResult::Kind::miss;
}

}  // namespace terrapin
