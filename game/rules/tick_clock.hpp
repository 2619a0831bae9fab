#pragma once

#include <algorithm>
#include <cmath>

#include "rules/ticks.hpp"

namespace terrapin::game {

/// Turns time that comes in any pieces into whole ticks.
class TickClock {
 public:
  /// The number of ticks that are now due.
  int advance(double seconds) {
    // The allowance keeps a sum such as ten tenths from falling just short.
    owed_ += seconds * ticks_per_second;
    const double whole = std::floor(owed_ + 1e-6);
    owed_ -= whole;
    return static_cast<int>(whole);
  }

  /// How far the present lies between the last tick and the next.
  double blend() const { return std::max(owed_, 0.0); }

 private:
  double owed_ = 0;
};

}  // namespace terrapin::game
