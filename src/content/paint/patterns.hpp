// The patterns that block textures are painted in. Each covers 4 x 4 blocks, and repeats without a
// seam.
#pragma once

#include <algorithm>
#include <optional>

#include "content/paint/recipe.hpp"

namespace terrapin::content {

inline constexpr int block_texels = 16;
inline constexpr int texture_blocks = 4;
inline constexpr int texture_size = block_texels * texture_blocks;

/// Both are 0..1.
struct Stroke {
  float tone = 0.5F;
  float height = 0.5F;
};

/// One texel of a recipe, and the chance that patterns draw on. Those values are -0.5..0.5.
struct Texel {
  const TextureRecipe& recipe;
  int x;
  int y;

  /// Within its block.
  int u() const { return x % block_texels; }
  int v() const { return y % block_texels; }
  int inset() const { return std::min({u(), v(), block_texels - 1 - u(), block_texels - 1 - v()}); }

  float chance(int a, int b, int salt = 0) const;
  float speck(int salt = 0) const { return chance(x, y, 100 + salt); }
  float by_block(int salt) const { return chance(x / block_texels, y / block_texels, 200 + salt); }
  /// Smooth, with this many knots across and down each block.
  float cloud(int across, int down) const;

  /// The nearest of scattered points, `size` of them across each block.
  struct Stone {
    float chance = 0;
    float from_middle = 0;  ///< In texels.
    float from_edge = 0;
    float lit = 0;  ///< Positive towards its upper left.
  };
  Stone stone(int size) const;
};

/// Nothing where the pattern leaves off, and its base shows.
using Paint = std::optional<Stroke>;
Paint paint_natural(const Texel& at);
Paint paint_crafted(const Texel& at);

constexpr bool is_crafted(Pattern pattern) {
  return pattern >= Pattern::rings;
}

}  // namespace terrapin::content
