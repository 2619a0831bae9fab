// Moving a box along one axis until it meets a block.
#pragma once

#include <cmath>
#include <cstdint>

#include "terrapin/physics/body.hpp"

namespace terrapin::physics {

inline constexpr double grain_metres = 0x1p-22;

inline double to_grain(double metres) {
  return std::round(metres / grain_metres) * grain_metres;
}

/// In order of precedence: real ground counts even if some beside it is not loaded.
enum class Obstacle : std::uint8_t { none, unloaded, solid };

class Sweeper {
 public:
  Sweeper(const BlockQuery& world, const Body& body);

  /// Moves `position` by up to `metres`. Only cells that the box newly enters can stop it, so a
  /// body that finds itself inside a block can walk out.
  Obstacle slide(glm::dvec3& position, int axis, double metres);

  /// Whether there is ground within `metres` below.
  bool supported(glm::dvec3 position, double metres) {
    return slide(position, 1, -metres) == Obstacle::solid;
  }

  bool in_liquid(const glm::dvec3& point);
  bool is_loaded(const Box& cells);

 private:
  Obstacle obstacle_in(const Box& cells);

  const BlockTable& blocks_;
  Box limits_;
  BlockCursor cursor_;
  Body shape_;
};

}  // namespace terrapin::physics
