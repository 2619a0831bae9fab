// What the HUD shows of other players: their names over their heads, and what they say.
#pragma once

#include "client/client.hpp"
#include "client/ui/canvas.hpp"

namespace terrapin::game {

/// Their colour, light enough to read on the interface's dark.
Rgba ink_of_player(std::string_view name);

void draw_name_tags(Canvas& canvas, const Client& client, const Camera& camera, double blend);
/// Upward from the bottom of `room`, which it uses up: the lines of the last few seconds, or with
/// `shows_all` as many as fit.
void draw_chat(Canvas& canvas, Rect& room, const Client& client, bool shows_all);

}  // namespace terrapin::game
