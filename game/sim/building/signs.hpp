// A sign's text is its block entity: UTF-8, with line feeds.
#pragma once

#include "terrapin/world/world.hpp"

namespace terrapin::game {

inline constexpr int most_sign_letters = 160;

bool is_sign(const BlockTable& blocks, BlockId block);

[[nodiscard]] Result<> check_sign(const World& world, BlockPos cell);

/// Fails unless the cell is loaded and holds a sign, and the text fits one.
[[nodiscard]] Result<> write_sign(World& world, BlockPos cell, std::string_view text);

}  // namespace terrapin::game
