// Going from one dimension to another, and landing safely.
#pragma once

#include "sim/game.hpp"
#include "sim/places.hpp"

namespace terrapin::game {

inline constexpr std::string_view caverns = "caverns";

/// To where the player last left that dimension by this means, or else to the same place on its
/// map.
[[nodiscard]] Result<> travel(Game& game, std::string_view dimension);
/// To safe footing at or near a place, or onto the open water there. It builds nothing.
[[nodiscard]] Result<> travel(Game& game, const Place& place);

/// The cell of a portal that the middle of the player is in.
std::optional<BlockPos> find_touched_portal(const Game& game);

/// From the overworld to the caverns, and from anywhere else back. The first passage builds a
/// portal at the other end, and each of the two keeps the other's place as its block entity.
[[nodiscard]] Result<> pass_through_portal(Game& game, BlockPos portal);

}  // namespace terrapin::game
