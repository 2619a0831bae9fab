// Keyboard, mouse and pads, turned into what the player does.
#pragma once

#include <bitset>
#include <optional>

#include "client/client.hpp"
#include "client/input/gamepads.hpp"
#include "rules/tick_clock.hpp"

namespace terrapin::game {

/// What one event pressed.
struct Press {
  int key = unbound;
  int pad = unbound;
  std::optional<Control> control;
};

/// The key or mouse button that it presses or releases, as a Binding numbers them; or `unbound`.
int position_of(const SDL_Event& event);

class Controls {
 public:
  /// Acts at once, in order, so that a click lands where the player was looking at the time. While
  /// not `active`, the player is left alone.
  Press handle(Client& client, const SDL_Event& event, bool active);

  /// Runs the ticks that are due, with whatever is held; the left stick counts only while `active`.
  [[nodiscard]] Result<> advance(Client& client, double seconds, bool active = true);
  double blend() const { return clock_.blend(); }
  /// Forgets what is held, until it is pressed again.
  void release();
  bool held(const Binding& binding) const;

  Gamepads pads;
  /// Then the buttons that dig, build and choose blocks are left for another use.
  bool has_hands_full = false;
  bool lends_speed_keys = false;  ///< And those for the speed of flight.
  /// Whether the last button that was left so is for building, and still down.
  bool holds_lent_place() const { return lent_.control == Control::place; }

 private:
  Press find_pressed(const Bindings& bindings, const SDL_Event& event);
  void act(Client& client, Control control, std::uint32_t time_ms);

  TickClock clock_;
  std::bitset<key_count> keys_;
  Gamepads::Buttons pad_;
  std::bitset<control_count> fresh_;  // pressed since the last tick
  Press lent_;
  std::optional<std::uint32_t> last_jump_ms_;
  bool pad_sprint_ = false;  // a stick is hard to hold down, so a click lasts until it is let go
};

}  // namespace terrapin::game
