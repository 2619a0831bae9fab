// Rays through the grid, and the one rule for what is within reach. Any thread may call.
#pragma once

#include <cstdint>
#include <glm/vec3.hpp>

#include "terrapin/voxel/block_query.hpp"

namespace terrapin {

struct RayResult {
  enum class Kind : std::uint8_t {
    miss,
    hit,
    unloaded,  ///< The ray entered ground that is not loaded, at `cell`.
  };

  Kind kind = Kind::miss;
  BlockPos cell{};
  /// The face of `cell`, or of its shape, that the ray came in by. From inside a block: the one
  /// facing back along it.
  Face face = Face::up;
  double distance_metres = 0;
  BlockId block = air;

  bool hit() const { return kind == Kind::hit; }
};

/// Only sources can be hit.
enum class Liquids : std::uint8_t { pass, hit };

/// Finds the first block that can be seen. `direction` need not be a unit vector.
RayResult cast_ray(const BlockQuery& world, const glm::dvec3& origin, const glm::dvec3& direction,
                   double max_metres, Liquids liquids = Liquids::pass);

/// A thing is within reach if it is near enough to the eye and in its line of sight.
struct Reach {
  double metres = 6;

  /// The block that an eye looking along `direction` can touch.
  RayResult aim(const BlockQuery& world, const glm::dvec3& eye, const glm::dvec3& direction,
                Liquids liquids = Liquids::pass) const {
    return cast_ray(world, eye, direction, metres, liquids);
  }
  /// The same rule for a point, such as one on a creature or on a block's face.
  bool reaches(const BlockQuery& world, const glm::dvec3& eye, const glm::dvec3& point) const;
};

}  // namespace terrapin
