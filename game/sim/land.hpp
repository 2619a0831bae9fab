// Questions about the ground. They load what they look at.
#pragma once

#include "sim/content.hpp"
#include "terrapin/world/world.hpp"

namespace terrapin::game {

/// The y of the top ground cell, plants, trees, water and buildings aside. `under_roof` passes
/// over the rock that hangs from the top of the world, unless it meets the floor.
[[nodiscard]] Result<int> find_surface(World& world, const Content& content, int x, int z,
                                       bool under_roof = false);

/// Empty unless the column is loaded.
std::string_view biome_at(const World& world, BlockPos pos);

}  // namespace terrapin::game
