// Where the player looks from, and how much land is streamed for that.
#pragma once

#include "client/client.hpp"

namespace terrapin::game {

/// Any focus but a ride is through the player's own eyes.
bool is_seen_from_behind(const Client& client);
/// As set, unless the air here is too thick.
double view_metres(const Client& client);

/// `blend` runs from the tick before (0) to the last one (1).
Camera camera_of(const Client& client, double blend = 1, double aspect = 1);
/// The same, and it points streaming and drawing at that view.
Camera look_out(Client& client, double aspect, double blend = 1);
/// Waits for all that a tick can touch, and unloads what the player has left behind.
[[nodiscard]] Result<> load_surroundings(Client& client);

}  // namespace terrapin::game
