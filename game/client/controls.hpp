// Keyboard, mouse and pads, turned into what the player does.
#pragma once

#include <bitset>
#include <optional>

#include "client/gamepads.hpp"
#include "sim/game.hpp"
#include "sim/tick_clock.hpp"

namespace terrapin::game {

class Controls {
 public:
  explicit Controls(Game& game) : game_(game) {}

  /// Acts at once, in order, so that a click lands where the player was looking at the time.
  /// Returns any action that was pressed, for those that concern the window. While not `active`,
  /// the player is left alone.
  std::optional<Action> handle(const SDL_Event& event, bool active);

  /// Runs the ticks that are due, with whatever is held.
  Result<> advance(double seconds);
  double blend() const { return clock_.blend(); }
  /// Forgets the held keys and mouse buttons.
  void release();
  bool held(Action action) const;

 private:
  std::optional<Action> find_pressed(const SDL_Event& event);
  void act(Action action, std::uint32_t time_ms);
  void point(const SDL_Event& event);

  Game& game_;
  Gamepads pads_;
  TickClock clock_;
  std::bitset<SDL_NUM_SCANCODES> keys_;
  std::bitset<256> mouse_;
  std::bitset<action_count> fresh_;  // pressed since the last tick
  std::optional<std::uint32_t> last_jump_ms_;
  bool pad_sprint_ = false;  // a stick is hard to hold down, so a click lasts until it is let go
};

}  // namespace terrapin::game
