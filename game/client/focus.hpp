// Giving one thing the player's whole attention. The client starts any shell and glides the camera;
// the server holds the player still, or carries them.
#pragma once

#include "client/client.hpp"

namespace terrapin::game {

/// On the phone if it is out, or else on what the crosshair is on. Nothing changes if that is
/// nothing to focus on, or there is a focus already.
[[nodiscard]] Result<Plan> plan_focus(Client& client);
Plan plan_leaving_focus(Client& client);
/// Putting it away also leaves any screen.
Plan plan_toggling_phone(Client& client);

}  // namespace terrapin::game
