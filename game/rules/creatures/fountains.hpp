// The blocks near players that spray.
#pragma once

#include "rules/content.hpp"
#include "rules/creatures/toys.hpp"
#include "terrapin/voxel/block_forms.hpp"

namespace terrapin::game {

class Fountains {
 public:
  static constexpr std::size_t most_running = 12;  ///< For each player.

  Fountains() {
    running_.reserve(64);
    found_.reserve(64);
  }

  void notice() { ticks_until_search_ = 0; }
  void tick(const BlockQuery& world, const GameContent& content, std::span<const BlockPos> players,
            Toys& toys);

 private:
  void add_nearest(const BlockQuery& world, const GameContent& content, BlockPos player);

  std::vector<Placing> running_;
  std::vector<Placing> found_;  // near one player
  int ticks_until_search_ = 0;
};

}  // namespace terrapin::game
