// Carries out what clients ask for.
#pragma once

#include "server/server.hpp"

namespace terrapin::game {

/// It first checks the player's role. Only jobs use the loader.
[[nodiscard]] Result<Answer> perform(Server& server, Player& player, Loader& loader,
                                     const Action& action);

}  // namespace terrapin::game
