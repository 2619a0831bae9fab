#pragma once

namespace terrapin::game {

inline constexpr int ticks_per_second = 120;
inline constexpr double tick_seconds = 1.0 / ticks_per_second;

constexpr int ticks_in(double seconds) {
  return static_cast<int>(seconds * ticks_per_second);
}

}  // namespace terrapin::game
