#include "client/ui/key_labels.hpp"

#include <SDL.h>

namespace terrapin::game {

static_assert(SDL_CONTROLLER_BUTTON_TOUCHPAD + 1 == pad_left_trigger &&
              SDL_NUM_SCANCODES <= mouse_keys);

Line key_label(int key) {
  constexpr std::array clicks{"", "Left click", "Middle click", "Right click"};
  if (key == unbound || key >= mouse_keys) {
    const int button = std::max(key - mouse_keys, 0);
    return button < std::ssize(clicks) ? Line("{}", clicks[button]) : Line("Mouse {}", button);
  }
  const std::string_view printed =
      SDL_GetKeyName(SDL_GetKeyFromScancode(static_cast<SDL_Scancode>(key)));
  return Line("{}", printed.empty() ? key_name(key) : printed);
}

Line pad_label(int button) {
  constexpr std::array<std::string_view, pad_button_count> labels{
      "A",        "B",        "X",        "Y",        "Back",     "Guide", "Start", "Click L",
      "Click R",  "LB",       "RB",       "Pad ↑",    "Pad ↓",    "Pad ←", "Pad →", "Share",
      "Paddle 1", "Paddle 2", "Paddle 3", "Paddle 4", "Touchpad", "LT",    "RT"};
  return Line("{}", button == unbound ? "" : labels[button]);
}

Line control_label(const Bindings& bindings, Control control, bool on_pad) {
  return on_pad ? pad_label(bindings[control].pad) : key_label(bindings[control].keys[0]);
}

}  // namespace terrapin::game
