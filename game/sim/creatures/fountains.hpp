// The blocks near the player that spray.
#pragma once

#include "sim/content.hpp"
#include "sim/creatures/toys.hpp"

namespace terrapin::game {

class Fountains {
 public:
  static constexpr std::size_t most_running = 12;

  Fountains() { found_.reserve(64); }

  void notice() { ticks_until_search_ = 0; }
  void tick(const BlockQuery& world, const GameContent& content, BlockPos player, Toys& toys);

 private:
  void search(const BlockQuery& world, const GameContent& content, BlockPos player);

  std::vector<Placing> found_;
  int ticks_until_search_ = 0;
};

}  // namespace terrapin::game
