#pragma once

#include <SDL.h>

#include <optional>

#include "client/ui/canvas.hpp"

namespace terrapin::game {

/// A keyboard on the screen. It turns a pad's buttons into the events of a real one, so whatever
/// can be typed into works with it.
class PadKeyboard {
 public:
  std::optional<SDL_Event> press(int button);
  void draw(Canvas& canvas, bool at_top) const;

  bool is_open = false;

 private:
  std::optional<SDL_Event> type(int row, int column);

  glm::ivec2 at_{0, 1};
  bool shifts_ = false;
  bool controls_ = false;
};

}  // namespace terrapin::game
