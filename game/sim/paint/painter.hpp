// Paints block textures from their recipes.
#pragma once

#include <vector>

#include "sim/content.hpp"
#include "terrapin/mesh/block_texture.hpp"

namespace terrapin::game {

/// One for each recipe.
std::vector<BlockTexture> paint_textures(const Content& content);

}  // namespace terrapin::game
