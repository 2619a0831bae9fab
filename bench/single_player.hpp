#pragma once

#include "client/camera.hpp"
#include "rules/moving.hpp"
#include "tools/single_player.hpp"

namespace terrapin::bench {

/// The server's own, which a benchmark may edit directly.
inline World& world_of(const game::SinglePlayer& game) {
  return game.player().level->world();
}

}  // namespace terrapin::bench
