#include "content/paint/painter.hpp"

#include <algorithm>
#include <cmath>

#include "content/paint/patterns.hpp"

namespace terrapin::content {
namespace {

// A few distinct shades read as pixel art; a smooth ramp reads as blur.
Rgba colour_of(const std::vector<std::uint32_t>& colours, float tone) {
  const float shades = colours.size() > 4 ? static_cast<float>(colours.size() - 1) : 6;
  const float place = std::round(std::clamp(tone, 0.0F, 1.0F) * shades) / shades *
                      static_cast<float>(colours.size() - 1);
  const std::size_t low = std::min(static_cast<std::size_t>(place), colours.size() - 2);
  const auto channel = [&](int shift) {
    const auto level = [&](std::size_t index) {
      return static_cast<float>(colours[index] >> shift & 0xFF);
    };
    return static_cast<std::uint8_t>(
        std::lround(std::lerp(level(low), level(low + 1), place - static_cast<float>(low))));
  };
  return {channel(24), channel(16), channel(8), channel(0)};
}

// Those whose shapes run on from one block into the next cannot be shuffled.
bool can_shuffle(Pattern pattern) {
  constexpr std::array loose{Pattern::grain,  Pattern::turf,   Pattern::rock,   Pattern::leaves,
                             Pattern::fringe, Pattern::flecks, Pattern::ore,    Pattern::dashes,
                             Pattern::blades, Pattern::blooms, Pattern::fronds, Pattern::pane,
                             Pattern::shelves};
  return std::ranges::find(loose, pattern) != loose.end();
}

void paint(const TextureRecipe& recipe, BlockTexture& texture) {
  texture.tint = static_cast<Tint>(recipe.tint);
  if (const std::optional<Image>& picture = recipe.picture) {
    for (int i = 0; i < texture_size * texture_size; ++i) {
      texture.colours.pixels[i] =
          picture->at(i % picture->width, i / texture_size % picture->width);
    }
    texture.blocks = texture_size / picture->width;
    return;
  }
  for (int i = 0; i < texture_size * texture_size; ++i) {
    const Texel at{recipe, i % texture_size, i / texture_size};
    if (const Paint stroke = is_crafted(recipe.pattern) ? paint_crafted(at) : paint_natural(at)) {
      texture.colours.pixels[i] = colour_of(recipe.colours, stroke->tone);
      texture.heights[i] = stroke->height;
    }
  }
  texture.shuffled = can_shuffle(recipe.pattern);
}

// After its base.
void paint_once(std::span<const TextureRecipe> recipes, int index,
                std::vector<BlockTexture>& textures) {
  const TextureRecipe& recipe = recipes[index];
  BlockTexture& texture = textures[index];
  if (!texture.colours.pixels.empty()) {
    return;
  }
  if (recipe.base) {
    paint_once(recipes, *recipe.base, textures);
    texture = textures[*recipe.base];
  } else {
    // Coloured, so that filtering leaves no dark rim.
    Rgba hole = recipe.picture ? Rgba() : colour_of(recipe.colours, 0);
    hole.a = 0;
    texture = {Image(texture_size, texture_size), std::vector<float>(texture_size * texture_size),
               texture_blocks};
    std::ranges::fill(texture.colours.pixels, hole);
  }
  paint(recipe, texture);
}

}  // namespace

Rgba rough_colour(std::span<const TextureRecipe> recipes, int index) {
  const TextureRecipe& recipe = recipes[index];
  if (recipe.base) {
    return rough_colour(recipes, *recipe.base);
  }
  return recipe.picture ? to_rgba(mean_colour(*recipe.picture)) : colour_of(recipe.colours, 0.5F);
}

BlockTexture paint_texture(std::span<const TextureRecipe> recipes, int index) {
  std::vector<BlockTexture> textures(recipes.size());
  paint_once(recipes, index, textures);
  return std::move(textures[index]);
}

std::vector<BlockTexture> paint_textures(std::span<const TextureRecipe> recipes) {
  std::vector<BlockTexture> textures(recipes.size());
  for (int index = 0; index < std::ssize(recipes); ++index) {
    paint_once(recipes, index, textures);
  }
  return textures;
}

}  // namespace terrapin::content
