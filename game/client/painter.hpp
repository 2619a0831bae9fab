// Paints block textures from their recipes.
#pragma once

#include <vector>

#include "sim/content.hpp"
#include "terrapin/render/image.hpp"

namespace terrapin::game {

inline constexpr int texture_size = 16;

/// One for each recipe. They tile without a seam.
std::vector<Image> paint_textures(const Content& content);

}  // namespace terrapin::game
