#include "client/gamepads.hpp"

#include <algorithm>
#include <glm/geometric.hpp>

namespace terrapin::game {
namespace {

// Apart, so that a trigger resting between them does not chatter.
constexpr double trigger_press = 0.4;
constexpr double trigger_release = 0.25;

}  // namespace

Gamepads::~Gamepads() {
  pads_.clear();
  SDL_QuitSubSystem(SDL_INIT_GAMECONTROLLER);
}

Gamepads::Pad* Gamepads::find(SDL_JoystickID id) {
  const auto found = std::ranges::find(pads_, id, &Pad::id);
  return found == pads_.end() ? nullptr : &*found;
}

void Gamepads::move_axis(const SDL_ControllerAxisEvent& event) {
  Pad* pad = find(event.which);
  if (pad == nullptr) {
    return;
  }
  const double value = event.value / double{SDL_JOYSTICK_AXIS_MAX};
  if (event.axis < SDL_CONTROLLER_AXIS_TRIGGERLEFT) {
    pad->sticks[event.axis / 2][event.axis % 2] = event.axis % 2 == 0 ? value : -value;
  } else {
    const int trigger =
        event.axis == SDL_CONTROLLER_AXIS_TRIGGERLEFT ? pad_left_trigger : pad_right_trigger;
    pad->buttons[trigger] = value > (pad->buttons[trigger] ? trigger_release : trigger_press);
  }
}

Gamepads::Buttons Gamepads::handle(const SDL_Event& event) {
  const Buttons before = held();
  switch (event.type) {
    case SDL_CONTROLLERDEVICEADDED:
      if (const SDL_JoystickID id = SDL_JoystickGetDeviceInstanceID(event.cdevice.which);
          find(id) == nullptr) {
        pads_.push_back(
            {{SDL_GameControllerOpen(event.cdevice.which), SDL_GameControllerClose}, id});
      }
      break;
    case SDL_CONTROLLERDEVICEREMOVED:
      std::erase_if(pads_, [&](const Pad& pad) { return pad.id == event.cdevice.which; });
      break;
    case SDL_CONTROLLERAXISMOTION:
      move_axis(event.caxis);
      break;
    case SDL_CONTROLLERBUTTONDOWN:
    case SDL_CONTROLLERBUTTONUP:
      if (Pad* pad = find(event.cbutton.which);
          pad != nullptr && event.cbutton.button < SDL_CONTROLLER_BUTTON_MAX) {
        pad->buttons[event.cbutton.button] = event.cbutton.state == SDL_PRESSED;
      }
      break;
    default:
      break;
  }
  return held() & ~before;
}

Gamepads::Buttons Gamepads::held() const {
  Buttons all;
  for (const Pad& pad : pads_) {
    all |= pad.buttons;
  }
  return all;
}

glm::dvec2 Gamepads::stick(int which, double dead_zone) const {
  glm::dvec2 sum(0);
  for (const Pad& pad : pads_) {
    if (const double length = glm::length(pad.sticks[which]); length > dead_zone) {
      sum += pad.sticks[which] / length * (length - dead_zone) / (1 - dead_zone);
    }
  }
  return sum / std::max(glm::length(sum), 1.0);
}

}  // namespace terrapin::game
