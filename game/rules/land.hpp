// Questions about the ground.
#pragma once

#include "terrapin/content/content.hpp"

namespace terrapin::game {

/// The y of the top ground cell, plants, trees, water and buildings aside. `under_roof` passes
/// over the rock that hangs from the top of the world, unless it meets the floor.
[[nodiscard]] Result<int> find_surface(const World& world, const LoadLand& load,
                                       const Content& content, int x, int z,
                                       bool under_roof = false);

/// Commands leave what they load in memory. This says when to trim that, before loading a box.
bool is_crowded(const World& world, const Box& wanted);

/// Empty unless the column is loaded.
std::string_view biome_at(const World& world, BlockPos pos);

}  // namespace terrapin::game
