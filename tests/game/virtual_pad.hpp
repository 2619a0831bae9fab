#pragma once

#include "client/input/gamepads.hpp"

namespace terrapin::test {

using namespace game;

class VirtualPad {
 public:
  VirtualPad()
      : joystick_(SDL_JoystickOpen(SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER,
                                                             SDL_CONTROLLER_AXIS_MAX,
                                                             SDL_CONTROLLER_BUTTON_MAX, 0))) {
    tilt(SDL_CONTROLLER_AXIS_TRIGGERLEFT, -1);
    tilt(SDL_CONTROLLER_AXIS_TRIGGERRIGHT, -1);
  }
  ~VirtualPad() {
    for (int index = 0; index < SDL_NumJoysticks(); ++index) {
      if (SDL_JoystickGetDeviceInstanceID(index) == SDL_JoystickInstanceID(joystick_)) {
        SDL_JoystickDetachVirtual(index);
      }
    }
    SDL_JoystickClose(joystick_);
  }
  VirtualPad(const VirtualPad&) = delete;
  VirtualPad& operator=(const VirtualPad&) = delete;

  void tilt(int axis, double amount) {
    SDL_JoystickSetVirtualAxis(joystick_, axis, static_cast<Sint16>(amount * 32767));
  }
  void hold(int button, bool down) {
    if (button < SDL_CONTROLLER_BUTTON_MAX) {
      SDL_JoystickSetVirtualButton(joystick_, button, down ? 1 : 0);
    } else {
      tilt(button == pad_left_trigger ? SDL_CONTROLLER_AXIS_TRIGGERLEFT
                                      : SDL_CONTROLLER_AXIS_TRIGGERRIGHT,
           down ? 1 : -1);
    }
  }

 private:
  SDL_Joystick* joystick_;
};

}  // namespace terrapin::test
