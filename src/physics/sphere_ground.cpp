#include "physics/sphere_ground.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <limits>

#include "terrapin/voxel/liquid.hpp"
#include "voxel/brim.hpp"

namespace terrapin::physics {
namespace {

constexpr float flush_metres = 1e-4F;

// From inside a block, the way out is the nearest side that is open, or else up.
Touch way_out(BlockCursor& cursor, BlockPos cell, Touch inside) {
  Face best = Face::up;
  float least = std::numeric_limits<float>::max();
  for (const Face face : all_faces) {
    const float depth = is_positive(face) ? inside.high[axis_of(face)] : -inside.low[axis_of(face)];
    const Cell beyond = cursor.at(cell + normal_of(face));
    if (depth < least && beyond.presence == Presence::loaded &&
        !cursor.blocks().traits(beyond.block).solid) {
      best = face;
      least = depth;
    }
  }
  inside.normal = -corner_of(normal_of(best));
  inside.distance = -std::min(least, 1.0F);
  return inside;
}

}  // namespace

Touch touch_box(const glm::vec3& low, const glm::vec3& high) {
  const glm::vec3 nearest = glm::clamp(glm::vec3(0), low, high);
  const float distance = glm::length(nearest);
  return {distance > 0 ? nearest / distance : nearest, distance, low, high};
}

void SphereGround::look_into(BlockCursor& cursor, BlockPos cell, const glm::dvec3& centre,
                             float reach, int top_y) {
  const Cell found = cursor.at(cell);
  if (found.presence == Presence::loaded ? found.block == air : cell.y > top_y) {
    return;
  }
  const BlockTraits& traits = cursor.blocks().traits(found.block);
  saw_liquid_ |= cursor.blocks().liquid_in(found.block) != air;
  const auto meet = [&](const ShapeBox& box) {
    const glm::dvec3 corner = corner_of(cell) - centre;
    Touch touch = touch_box(corner + box.low, corner + box.high);
    touch.is_unloaded = found.presence == Presence::unloaded;
    if (touch.distance < reach) {
      touches_.push_back(touch.distance > 0 ? touch : way_out(cursor, cell, touch));
    }
  };
  if (traits.solid && traits.shape) {
    std::ranges::for_each(cursor.parts_at(cell), meet);
  } else if (traits.solid || found.presence != Presence::loaded) {
    meet({});
  }
}

std::span<const Touch> SphereGround::find(BlockCursor& cursor, const glm::dvec3& centre,
                                          float reach, int top_y) {
  touches_.clear();
  saw_liquid_ = false;
  for_each_cell({cell_of(centre - double{reach}), cell_of(centre + double{reach})},
                [&](BlockPos cell) { look_into(cursor, cell, centre, reach, top_y); });
  std::span left(touches_);
  for (; !left.empty(); left = left.subspan(1)) {
    std::swap(left.front(), *std::ranges::min_element(left, {}, &Touch::distance));
    const Touch nearest = left.front();
    const auto is_behind = [&](const Touch& other) {
      const glm::vec3 along = glm::min(other.low * nearest.normal, other.high * nearest.normal);
      return nearest.distance <= 0 || along.x + along.y + along.z > nearest.distance - flush_metres;
    };
    const std::size_t behind = std::ranges::remove_if(left.subspan(1), is_behind).size();
    left = left.first(left.size() - behind);
    touches_.resize(touches_.size() - behind);
  }
  return touches_;
}

Immersion immerse(BlockCursor& cursor, const glm::dvec3& centre, float radius) {
  const BlockTable& blocks = cursor.blocks();
  const double bottom = centre.y - radius;
  const int lowest = cell_of({0, bottom, 0}).y;
  for (BlockPos cell = cell_of(centre + glm::dvec3(0, radius, 0)); cell.y >= lowest; --cell.y) {
    const BlockId block = blocks.liquid_in(cursor.at(cell).block);
    if (const BlockTraits& traits = blocks.traits(block); traits.surface == Surface::liquid) {
      const bool is_full = is_brimful(blocks, block, cursor.at(cell + normal_of(Face::up)).block);
      const double surface = cell.y + (is_full ? 1 : traits.liquid.sixteenths / 16.0);
      const float depth =
          glm::clamp(static_cast<float>(surface - bottom) / (2 * radius), 0.0F, 1.0F);
      return {depth * depth * (3 - 2 * depth), traits.liquid.wading, current_at(cursor, cell)};
    }
  }
  return {};
}

}  // namespace terrapin::physics
