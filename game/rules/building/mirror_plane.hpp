// What a hand does, with its image in the player's mirror plane if they have one.
#pragma once

#include "rules/interaction.hpp"

namespace terrapin::game {

/// Further from the plane than this, nothing is repeated.
inline constexpr int mirror_reach_cells = 96;

/// The cell first. A shape that stood in water leaves that.
std::vector<Placing> plan_digging(const BlockQuery& world, const PlayerState& player,
                                  BlockPos cell);
/// The plan, and then its image if there is room for all of that.
std::vector<Placing> add_mirror_image(const Interaction& interaction, std::vector<Placing> plan);

/// What a cell holds once this block has gone from it.
BlockId left_by(const BlockTable& blocks, BlockId block);

}  // namespace terrapin::game
