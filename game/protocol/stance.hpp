#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>

namespace terrapin::game {

/// All that the pose of a creature or a player depends on. The shares are 0..1, and ease from one
/// activity to the next.
struct Stance {
  std::uint64_t seed = 0;
  double seconds = 0;
  double metres_walked = 0;
  float pace = 0;
  float resting = 0;
  float busy = 0;
  float hiding = 0;
  float swimming = 0;

  /// -1..1, once in each `stride_metres`, while it walks.
  float swing(double stride_metres, double phase = 0) const {
    return static_cast<float>(std::sin(6.2831853 * (metres_walked / stride_metres + phase))) *
           std::min(2 * pace, 1.0F);
  }
  /// -1..1, once in each period, and out of step with others.
  float sway(double period_seconds) const {
    return static_cast<float>(
        std::sin(6.2831853 * seconds / period_seconds + static_cast<double>(seed % 628)));
  }
};

}  // namespace terrapin::game
