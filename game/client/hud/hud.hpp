// What is drawn over the world during play.
#pragma once

#include "client/icons.hpp"
#include "client/typing.hpp"
#include "sim/game.hpp"

namespace terrapin::game {

inline constexpr float slot_size = 54;

/// Returns where each slot is.
std::array<Rect, hotbar_size> draw_hotbar(Canvas& canvas, glm::vec2 middle, const Player& player,
                                          const IconSheet& icons);

/// The line, and the commands that it may become; upward from the bottom of `room`.
void draw_console(Canvas& canvas, Rect& room, const ConsoleLine& line);

class Hud {
 public:
  void draw(Canvas& canvas, const Game& game, const IconSheet& icons, bool on_pad);

 private:
  BlockId held_ = air;
  double held_since_ = 0;
};

}  // namespace terrapin::game
