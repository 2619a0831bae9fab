#pragma once

#include <SDL.h>

#include <bitset>
#include <glm/vec2.hpp>
#include <memory>
#include <optional>
#include <vector>

#include "client/settings/bindings.hpp"

namespace terrapin::game {

/// Every pad that is plugged in, read as one. Its state follows events, so no press is too short.
class Gamepads {
 public:
  using Buttons = std::bitset<pad_button_count>;

  Gamepads() { SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER); }
  ~Gamepads();
  Gamepads(const Gamepads&) = delete;
  Gamepads& operator=(const Gamepads&) = delete;

  /// Returns the buttons that it pressed.
  Buttons handle(const SDL_Event& event);

  Buttons held() const;
  /// x right, y up, at most 1 long. They rise smoothly from zero at the edge of the dead zone.
  glm::dvec2 left_stick(double dead_zone) const { return stick(0, dead_zone); }
  glm::dvec2 right_stick(double dead_zone) const { return stick(1, dead_zone); }
  /// For menus, each frame: a direction's button, when the left stick is pushed that way, and again
  /// and again while it or the button is held.
  std::optional<int> repeat(double seconds, bool with_stick);
  bool is_steering() const;

 private:
  struct Pad {
    std::unique_ptr<SDL_GameController, decltype(&SDL_GameControllerClose)> handle;
    SDL_JoystickID id;
    Buttons buttons;
    std::array<glm::dvec2, 2> sticks{};
  };

  Pad* find(SDL_JoystickID id);
  void move_axis(const SDL_ControllerAxisEvent& event);
  glm::dvec2 stick(int which, double dead_zone) const;

  std::vector<Pad> pads_;
  int repeating_ = unbound;
  double until_repeat_ = 0;
};

}  // namespace terrapin::game
