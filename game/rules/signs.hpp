// A sign's text is its block entity: UTF-8, with line feeds.
#pragma once

#include "terrapin/voxel/block_query.hpp"

namespace terrapin::game {

inline constexpr int most_sign_letters = 160;

bool is_sign(const BlockTable& blocks, BlockId block);

[[nodiscard]] Result<> check_sign(const BlockQuery& world, BlockPos cell);

/// As much of a file's text as a sign can hold, with spaces for control characters.
std::string fit_sign_text(std::string_view text);

/// Fails unless it fits a sign.
[[nodiscard]] Result<> check_sign_text(std::string_view text);

}  // namespace terrapin::game
