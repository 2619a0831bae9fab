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

// How much taller a barrier is to a penned body.
int pen_metres(const Body& body) {
  return static_cast<int>(body.jump_metres + body.step_metres) + 1;
}

bool is_climbable(const BlockTraits& traits) {
  return traits.shape && traits.shape->climbable;
}

// Such as an open hatch, which carries on the ladder under it.
bool is_upright_panel(const BlockTraits& traits) {
  if (!traits.shape || traits.shape->boxes.size() != 1) {
    return false;
  }
  const glm::dvec3 size = traits.shape->boxes[0].high - traits.shape->boxes[0].low;
  return size.y == 1 && std::min(size.x, size.z) <= physics::thickest_panel_metres;
}

}  // namespace

Box Body::cells() const {
  return {cell_of(position + reach_down(*this)),
          cell_of(glm::ceil(position + reach_up(*this)) - 1.0)};
}

namespace physics {

Sweeper::Sweeper(const BlockQuery& world, const Body& body)
    : blocks_(world.blocks()), limits_(world.limits()), cursor_(world), shape_(body) {}

void Sweeper::Stop::offer(double gap, Obstacle kind, bool is_barrier) {
  if (gap >= 0 && gap < metres) {
    *this = {gap, kind, is_barrier};
  } else if (gap == metres && obstacle != Obstacle::none) {
    *this = {gap, std::max(obstacle, kind), barrier && is_barrier};
  }
}

void Sweeper::meet_cell(BlockPos p, int axis, bool rising, Stop& stop) {
  const Cell cell = cursor_.at(p);
  const BlockTraits& traits = blocks_.traits(cell.block);
  const bool overhead = p.y > limits_.max.y && limits_.contains(BlockPos{p.x, limits_.max.y, p.z});
  if (cell.presence == Presence::loaded ? !traits.solid : overhead) {
    return;
  }
  const bool barrier = traits.shape && traits.shape->barrier;
  const glm::dvec3 low = shape_.position - corner_of(p) + reach_down(shape_);
  const glm::dvec3 high = shape_.position - corner_of(p) + reach_up(shape_);
  const auto meet = [&](const ShapeBox& box) {
    const glm::dvec3 from = glm::round(box.low / grain_metres) * grain_metres;
    glm::dvec3 to = glm::round(box.high / grain_metres) * grain_metres;
    to.y += barrier && shape_.penned && axis != 1 ? pen_metres(shape_) : 0;
    const auto overlaps = [&](int other) {
      return low[other] < to[other] && high[other] > from[other];
    };
    if (overlaps((axis + 1) % 3) && overlaps((axis + 2) % 3)) {
      stop.offer(rising ? from[axis] - high[axis] : low[axis] - to[axis],
                 cell.presence == Presence::unloaded ? Obstacle::unloaded : Obstacle::solid,
                 barrier);
    }
  };
  if (traits.shape) {
    std::ranges::for_each(cursor_.parts_at(p), meet);
  } else {
    meet({});
  }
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
  slice.min.y -= shape_.penned && axis != 1 ? pen_metres(shape_) : 0;
  const double edge = position[axis] + (rising ? reach_up(shape_) : reach_down(shape_))[axis];
  Stop stop{std::abs(metres)};
  for (int cell = (rising ? slice.max : slice.min)[axis];
       (rising ? cell - edge : edge - cell - 1) < stop.metres; cell += rising ? 1 : -1) {
    slice.min[axis] = slice.max[axis] = cell;
    for_each_cell(slice, [&](BlockPos p) { meet_cell(p, axis, rising, stop); });
  }
  position[axis] += rising ? stop.metres : -stop.metres;
  met_barrier_ = stop.barrier;
  return stop.obstacle != Obstacle::none ? stop.obstacle : at_end;
}

bool Sweeper::on_ladder(const Box& cells) {
  bool found = false;
  for_each_cell(cells, [&](BlockPos p) {
    const BlockTraits& traits = blocks_.traits(cursor_.at(p).block);
    found = found || is_climbable(traits) ||
            (is_upright_panel(traits) &&
             is_climbable(blocks_.traits(cursor_.at(p - BlockPos{0, 1, 0}).block)));
  });
  return found;
}

bool Sweeper::is_loaded(const Box& cells) {
  bool loaded = true;
  for_each_cell(
      cells, [&](BlockPos p) { loaded = loaded && cursor_.at(p).presence != Presence::unloaded; });
  return loaded;
}

}  // namespace physics
}  // namespace terrapin
