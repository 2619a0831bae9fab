#include "client/input/gamepads.hpp"

#include <algorithm>
#include <glm/geometric.hpp>

namespace terrapin::game {
namespace {

// Apart, so that a trigger resting between them does not chatter.
constexpr double trigger_press = 0.4;
constexpr double trigger_release = 0.25;
constexpr double menu_dead_zone = 0.5;
constexpr double first_repeat_seconds = 0.4;
constexpr double repeat_seconds = 0.09;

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
          pad != nullptr && event.cbutton.button < pad_left_trigger) {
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

std::optional<int> Gamepads::repeat(double seconds, bool with_stick) {
  const glm::dvec2 tilt = with_stick ? left_stick(menu_dead_zone) : glm::dvec2(0);
  const std::array toward{tilt.y, -tilt.y, -tilt.x, tilt.x};  // as the buttons are numbered
  int button = unbound;
  for (int way = 0; way < 4; ++way) {
    const bool leans = toward[way] > 0 && toward[way] == std::ranges::max(toward);
    button = leans || held()[SDL_CONTROLLER_BUTTON_DPAD_UP + way]
                 ? SDL_CONTROLLER_BUTTON_DPAD_UP + way
                 : button;
  }
  const bool is_new = std::exchange(repeating_, button) != button;
  until_repeat_ =
      is_new ? first_repeat_seconds : until_repeat_ - std::min(seconds, first_repeat_seconds / 2);
  const bool is_due = until_repeat_ <= 0;
  until_repeat_ = is_due ? repeat_seconds : until_repeat_;
  // A button's own event was its first.
  return button != unbound && (is_new ? !held()[button] : is_due) ? std::optional(button)
                                                                  : std::nullopt;
}

bool Gamepads::is_steering() const {
  return repeating_ != unbound || left_stick(menu_dead_zone / 2) != glm::dvec2(0);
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
