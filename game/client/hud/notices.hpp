#pragma once

#include <string>

#include "client/ui/canvas.hpp"

namespace terrapin::game {

/// The last few messages, each shown for as long as it takes to read.
class Notices {
 public:
  void say(std::string_view text, bool is_error = false);
  /// Says why, if it failed.
  template <class T>
  bool check(const Result<T>& outcome) {
    if (!outcome) {
      say(outcome.error().message, true);
    }
    return outcome.has_value();
  }

  /// Whether they look any different for it.
  bool advance(double seconds);
  std::string_view latest() const { return notices_.front().text; }
  /// The console still shows them.
  void dismiss();
  /// Upward from the bottom of `room`, which they use up.
  void draw(Canvas& canvas, Rect& room, bool with_old_ones) const;

 private:
  struct Notice {
    std::string text;
    bool is_error = false;
    double seconds_left = 0;
  };

  std::array<Notice, 4> notices_;  // the latest first
};

/// One message, at the bottom of `room`. It is left out if it does not fit.
void draw_card(Canvas& canvas, Rect& room, std::string_view text, Rgba colour, double opacity = 1);

}  // namespace terrapin::game
