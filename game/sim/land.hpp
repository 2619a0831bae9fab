// Questions about the lie of the land. They load what they look at.
#pragma once

#include "sim/content.hpp"
#include "terrapin/world/world.hpp"

namespace terrapin::game {

/// The y of the top ground cell, plants, trees, water and buildings aside.
Result<int> find_surface(World& world, const Content& content, int x, int z);

/// Empty unless the column is loaded.
std::string_view biome_at(const World& world, BlockPos pos);

}  // namespace terrapin::game
