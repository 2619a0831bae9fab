// What the jobs that work on boxes share: their limits, their land, and reading and writing it.
#pragma once

#include "rules/building/blueprints.hpp"
#include "server/loader.hpp"

namespace terrapin::game {

/// Fails unless they are inside the world, and together no more than one command may touch.
[[nodiscard]] Result<> check_boxes(const Player& player, std::span<const Box> boxes);
/// Checks them, and loads them with what hangs on them.
[[nodiscard]] Result<> load_around(const Player& player, Loader& loader,
                                   std::span<const Box> boxes);

/// With its signs. It changes nothing.
[[nodiscard]] Result<Piece> read_piece(const Player& player, Loader& loader, const Box& box);
/// By BlockId.
[[nodiscard]] Result<std::vector<std::int64_t>> count_blocks(const Player& player, Loader& loader,
                                                             const Box& box);

// These return how many cells changed. They change only the blocks that `mask` has by their ids,
// unless it is empty.

/// A sign that becomes another keeps its text.
[[nodiscard]] Result<std::int64_t> write_blueprint(Edit& edit, const World& world,
                                                   const Blueprint& blueprint,
                                                   const std::vector<bool>& mask);
[[nodiscard]] Result<std::int64_t> write_piece(Edit& edit, const World& world, const Piece& piece,
                                               BlockPos corner, bool with_air,
                                               const std::vector<bool>& mask);

}  // namespace terrapin::game
