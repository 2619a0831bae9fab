#pragma once

#include "client/ui/canvas.hpp"
#include "sim/settings/bindings.hpp"

namespace terrapin::game {

/// The controls, for a newcomer. Each fades once it has been used, or in time.
class Hints {
 public:
  /// One who has been here before is only reminded of the menu.
  void begin(bool is_new);
  void note(Action used);
  void advance(double seconds);
  bool is_showing() const { return seconds_left_[static_cast<int>(Action::inventory)] > 0; }
  void draw(Canvas& canvas, const Bindings& bindings, bool on_pad) const;

 private:
  std::array<double, action_count> seconds_left_{};
};

}  // namespace terrapin::game
