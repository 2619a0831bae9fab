// What the player can ask for, and which key, mouse button and pad button asks for it.
#pragma once

#include <SDL.h>

#include <array>
#include <cstdint>

namespace terrapin::game {

enum class Action : std::uint8_t {
  forward,
  back,
  left,
  right,
  jump,
  sprint,
  sneak,
  dig,
  place,
  pick,
  focus,
  phone,
  viewpoint,
  fly,
  fly_faster,
  fly_slower,
  next_slot,
  previous_slot,
  time_earlier,
  time_later,
  time_freeze,
  details,
  full_screen,
  pause,
  quit
};
inline constexpr int action_count = static_cast<int>(Action::quit) + 1;

/// The triggers count as two more buttons.
inline constexpr int pad_left_trigger = SDL_CONTROLLER_BUTTON_MAX;
inline constexpr int pad_right_trigger = SDL_CONTROLLER_BUTTON_MAX + 1;
inline constexpr int pad_button_count = SDL_CONTROLLER_BUTTON_MAX + 2;
inline constexpr int no_button = -1;

struct Binding {
  Action action;
  SDL_Scancode key = SDL_SCANCODE_UNKNOWN;  ///< A position on the keyboard, whatever its layout.
  int pad = no_button;
  int mouse = no_button;
};

inline constexpr std::array bindings{
    Binding{Action::forward, SDL_SCANCODE_W},
    Binding{Action::back, SDL_SCANCODE_S},
    Binding{Action::left, SDL_SCANCODE_A},
    Binding{Action::right, SDL_SCANCODE_D},
    Binding{Action::jump, SDL_SCANCODE_SPACE, SDL_CONTROLLER_BUTTON_A},
    Binding{Action::sprint, SDL_SCANCODE_LSHIFT, SDL_CONTROLLER_BUTTON_LEFTSTICK},
    Binding{Action::sprint, SDL_SCANCODE_RSHIFT},
    Binding{Action::sneak, SDL_SCANCODE_C, SDL_CONTROLLER_BUTTON_B},
    Binding{Action::sneak, SDL_SCANCODE_LCTRL},
    Binding{.action = Action::dig, .pad = pad_right_trigger, .mouse = SDL_BUTTON_LEFT},
    Binding{.action = Action::place, .pad = pad_left_trigger, .mouse = SDL_BUTTON_RIGHT},
    Binding{.action = Action::pick, .pad = SDL_CONTROLLER_BUTTON_X, .mouse = SDL_BUTTON_MIDDLE},
    Binding{Action::focus, SDL_SCANCODE_TAB},  // with Shift, leaves
    Binding{Action::phone, SDL_SCANCODE_F, SDL_CONTROLLER_BUTTON_BACK},
    Binding{Action::viewpoint, SDL_SCANCODE_F5, SDL_CONTROLLER_BUTTON_DPAD_RIGHT},
    Binding{Action::fly, SDL_SCANCODE_V, SDL_CONTROLLER_BUTTON_Y},
    Binding{Action::fly_faster, SDL_SCANCODE_EQUALS, SDL_CONTROLLER_BUTTON_DPAD_UP},
    Binding{Action::fly_slower, SDL_SCANCODE_MINUS, SDL_CONTROLLER_BUTTON_DPAD_DOWN},
    Binding{.action = Action::next_slot, .pad = SDL_CONTROLLER_BUTTON_RIGHTSHOULDER},
    Binding{.action = Action::previous_slot, .pad = SDL_CONTROLLER_BUTTON_LEFTSHOULDER},
    Binding{Action::time_earlier, SDL_SCANCODE_LEFTBRACKET},
    Binding{Action::time_later, SDL_SCANCODE_RIGHTBRACKET, SDL_CONTROLLER_BUTTON_RIGHTSTICK},
    Binding{Action::time_freeze, SDL_SCANCODE_T},
    Binding{Action::details, SDL_SCANCODE_F3, SDL_CONTROLLER_BUTTON_DPAD_LEFT},
    Binding{Action::full_screen, SDL_SCANCODE_F11},
    Binding{Action::pause, SDL_SCANCODE_ESCAPE, SDL_CONTROLLER_BUTTON_START},
    Binding{Action::quit,
            SDL_SCANCODE_Q},  // only while paused, when the phone's button does it too
};

}  // namespace terrapin::game
