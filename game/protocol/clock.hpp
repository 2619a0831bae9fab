// The time of day.
#pragma once

#include <cmath>

namespace terrapin::game {

struct Clock {
  static constexpr double minutes_a_day = 24 * 60;

  /// Since the first midnight. Clouds drift by it, so no two days have the same.
  double minutes = 9 * 60;
  bool frozen = false;

  friend bool operator==(const Clock&, const Clock&) = default;

  double minute_of_day() const { return std::fmod(minutes, minutes_a_day); }
  /// Unless it is stopped.
  void advance(double seconds, double real_minutes_a_day) {
    minutes += frozen ? 0 : seconds * minutes_a_day / (60 * real_minutes_a_day);
  }
  /// The day stays the same.
  void set(double minute) { minutes += minute - minute_of_day(); }
  /// Either way. Before the first midnight comes the first day again.
  void shift(double by_minutes) {
    minutes += minutes + by_minutes < 0 ? by_minutes + minutes_a_day : by_minutes;
  }
};

}  // namespace terrapin::game
