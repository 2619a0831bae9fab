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

}  // namespace

Rgba rough_colour(std::span<const TextureRecipe> recipes, int index) {
  const TextureRecipe& recipe = recipes[recipes[index].base.value_or(index)];
  return recipe.picture ? to_rgba(mean_colour(*recipe.picture)) : colour_of(recipe.colours, 0.5F);
}

std::vector<BlockTexture> paint_textures(std::span<const TextureRecipe> recipes) {
  std::vector<BlockTexture> textures(recipes.size());
  for (const bool on_base : {false, true}) {
    for (std::size_t i = 0; i < textures.size(); ++i) {
      const TextureRecipe& recipe = recipes[i];
      if (recipe.base.has_value() != on_base) {
        continue;
      }
      if (recipe.base) {
        textures[i] = textures[*recipe.base];
      } else {
        // Coloured, so that filtering leaves no dark rim.
        Rgba hole = recipe.picture ? Rgba() : colour_of(recipe.colours, 0);
        hole.a = 0;
        textures[i] = {Image(texture_size, texture_size),
                       std::vector<float>(texture_size * texture_size), texture_blocks};
        std::ranges::fill(textures[i].colours.pixels, hole);
      }
      paint(recipe, textures[i]);
    }
  }
  return textures;
}

}  // namespace terrapin::content
