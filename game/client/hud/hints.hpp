#pragma once

#include "client/settings/bindings.hpp"
#include "client/ui/canvas.hpp"

namespace terrapin::game {

/// The controls, for a newcomer. Each fades once it has been used, or in time.
class Hints {
 public:
  /// One who has been here before is only reminded of the menu.
  void begin(bool is_new);
  void note(Control used);
  void advance(double seconds);
  bool is_showing() const { return seconds_left_[static_cast<int>(Control::inventory)] > 0; }
  void draw(Canvas& canvas, const Bindings& bindings, bool on_pad) const;

 private:
  std::array<double, control_count> seconds_left_{};
  double caverns_seconds_left_ = 0;  // it shows once the first ones have gone
};

}  // namespace terrapin::game
