#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "terrapin/base/image.hpp"

namespace terrapin::content {

enum class Pattern : std::uint8_t {
  grain,
  turf,
  rock,
  layers,
  veins,
  cobbles,
  ripples,
  bark,
  dashes,
  leaves,
  fringe,
  patches,
  flecks,
  ore,
  spots,
  facets,
  blades,
  blooms,
  fronds,
  sapling,
  cracks,
  swirl,
  creepers,
  rings,
  planks,
  bricks,
  tiles,
  thatch,
  weave,
  panel,
  checker,
  timber,
  shelves,
  ribs,
  pane,
  door,
  rungs,
  torch,
  lamp,
  rosette,
  drawing
};

struct TextureRecipe {
  std::uint64_t seed = 0;
  Pattern pattern = Pattern::grain;
  std::vector<std::uint32_t> colours;  ///< 0xRRGGBBAA; the pattern's tones run through them.
  int size = 3;                        ///< Stones or courses across a block.
  int tint = 0;                        ///< None, grass, leaves or water.
  std::optional<int> base;             ///< The texture that shows where the pattern leaves off.
  std::optional<Image> picture;        ///< From a pack, in place of the pattern.
  std::string
      drawing;  ///< 16 x 16 texels from the top: each a colour's digit, or a point for none.
};

}  // namespace terrapin::content
