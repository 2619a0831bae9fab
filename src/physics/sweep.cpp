#include "physics/sweep.hpp"

#include <algorithm>
#include <glm/common.hpp>

namespace terrapin {
namespace {

// Rounded down, so that a body placed flush against a wall is not in it.
glm::dvec3 reach_up(const Body& body) {
  const glm::dvec3 reach(body.width_metres / 2, body.height_metres, body.width_metres / 2);
  return glm::floor(reach / physics::grain_metres) * physics::grain_metres;
}

glm::dvec3 reach_down(const Body& body) {
  return reach_up(body) * glm::dvec3(-1, 0, -1);
}

}  // namespace

Box Body::cells() const {
  return {cell_of(position + reach_down(*this)),
          cell_of(glm::ceil(position + reach_up(*this)) - 1.0)};
}

namespace physics {

Sweeper::Sweeper(const BlockQuery& world, const Body& body)
    : blocks_(world.blocks()), limits_(world.limits()), cursor_(world), shape_(body) {}

Obstacle Sweeper::obstacle_in(const Box& cells) {
  Obstacle worst = Obstacle::none;
  for_each_cell(cells, [&](BlockPos p) {
    const Cell cell = cursor_.at(p);
    const bool overhead =
        p.y > limits_.max.y && limits_.contains(BlockPos{p.x, limits_.max.y, p.z});
    if (cell.presence == Presence::unloaded) {
      worst = std::max(worst, Obstacle::unloaded);
    } else if (cell.presence == Presence::outside ? !overhead : blocks_.traits(cell.block).solid) {
      worst = Obstacle::solid;
    }
  });
  return worst;
}

Obstacle Sweeper::slide(glm::dvec3& position, int axis, double metres) {
  metres = to_grain(metres);
  const bool rising = metres > 0;
  Obstacle at_end = Obstacle::none;
  if (const double headroom = limits_.max.y + 1 - position.y;
      axis == 1 && rising && metres > headroom) {
    metres = std::max(headroom, 0.0);
    at_end = Obstacle::solid;
  }

  shape_.position = position;
  Box slice = shape_.cells();
  const double edge = position[axis] + (rising ? reach_up(shape_) : reach_down(shape_))[axis];
  const int direction = rising ? 1 : -1;
  for (int cell = (rising ? slice.max : slice.min)[axis] + direction;; cell += direction) {
    const double gap = (rising ? cell : cell + 1) - edge;
    if (std::abs(gap) >= std::abs(metres)) {
      break;
    }
    slice.min[axis] = slice.max[axis] = cell;
    if (const Obstacle obstacle = obstacle_in(slice); obstacle != Obstacle::none) {
      position[axis] += gap;
      return obstacle;
    }
  }
  position[axis] += metres;
  return at_end;
}

bool Sweeper::in_liquid(const glm::dvec3& point) {
  return blocks_.traits(cursor_.at(cell_of(point)).block).surface == Surface::liquid;
}

bool Sweeper::is_loaded(const Box& cells) {
  bool loaded = true;
  for_each_cell(
      cells, [&](BlockPos p) { loaded = loaded && cursor_.at(p).presence != Presence::unloaded; });
  return loaded;
}

}  // namespace physics
}  // namespace terrapin
