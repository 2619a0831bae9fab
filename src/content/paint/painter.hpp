// Paints block textures from their recipes.
#pragma once

#include <vector>

#include "content/paint/recipe.hpp"
#include "terrapin/mesh/block_texture.hpp"

namespace terrapin::content {

/// One for each recipe.
std::vector<BlockTexture> paint_textures(std::span<const TextureRecipe> recipes);
BlockTexture paint_texture(std::span<const TextureRecipe> recipes, int index);
/// Roughly what one of them looks like from afar, without painting it.
Rgba rough_colour(std::span<const TextureRecipe> recipes, int index);

}  // namespace terrapin::content
