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
/// A climber gets past what stands out from the wall by this much, as an open hatch does.
inline constexpr double thickest_panel_metres = 0.1875;

enum class Obstacle : std::uint8_t { none, unloaded, solid };

class Sweeper {
 public:
  Sweeper(const BlockQuery& world, const Body& body);

  /// Moves `position` by up to `metres`. Only what the box newly meets can stop it, so a
  /// body that finds itself inside a block can walk out.
  Obstacle slide(glm::dvec3& position, int axis, double metres);

  /// Whether there is ground within `metres` below.
  bool supported(glm::dvec3 position, double metres) {
    return slide(position, 1, -metres) == Obstacle::solid;
  }

  /// Whether the last slide was stopped by barriers alone.
  bool met_barrier() const { return met_barrier_; }
  bool on_ladder(const Box& cells);
  BlockCursor& cursor() { return cursor_; }
  bool is_loaded(const Box& cells);

 private:
  // The nearest thing in the way so far.
  struct Stop {
    double metres;
    Obstacle obstacle = Obstacle::none;
    bool barrier = false;

    void offer(double gap, Obstacle kind, bool is_barrier);
  };

  void meet_cell(BlockPos p, int axis, bool rising, Stop& stop);

  const BlockTable& blocks_;
  Box limits_;
  BlockCursor cursor_;
  Body shape_;
  bool met_barrier_ = false;
};

}  // namespace terrapin::physics
