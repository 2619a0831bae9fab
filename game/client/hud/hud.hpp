// What is drawn over the world during play.
#pragma once

#include "client/client.hpp"
#include "client/input/typing.hpp"
#include "client/ui/icons.hpp"

namespace terrapin::game {

inline constexpr float slot_size = 54;

/// Returns where each slot is.
std::array<Rect, hotbar_size> draw_hotbar(Canvas& canvas, glm::vec2 middle,
                                          const PlayerState& player, IconSheet& icons);

/// A line that is being typed, at the bottom of `room`. Returns where its caret is.
glm::vec2 draw_typed_line(Canvas& canvas, Rect& room, std::string_view text, std::string_view hint);
/// The line, and the commands that it may become; upward from the bottom of `room`. Returns where
/// its caret is.
glm::vec2 draw_console(Canvas& canvas, Rect& room, const ConsoleLine& line,
                       std::span<const CommandInfo> commands);

/// What the key that focuses would do, such as "Ride the turtle"; empty if nothing.
Line describe_focus(const Client& client);

class Hud {
 public:
  void draw(Canvas& canvas, const Client& client, IconSheet& icons, bool on_pad);

 private:
  Item held_;
  double held_since_ = 0;
};

}  // namespace terrapin::game
