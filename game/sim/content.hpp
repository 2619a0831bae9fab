// The game's blocks, read from TOML.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include "terrapin/base/image.hpp"
#include "terrapin/gen/generators.hpp"
#include "terrapin/process/rules.hpp"

namespace terrapin::game {

inline constexpr int hotbar_size = 9;
using Hotbar = std::array<BlockId, hotbar_size>;

inline constexpr int steps_per_second = 20;  ///< Of liquids and growth.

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
  lamp
};

/// What a block sounds like.
enum class Stuff : std::uint8_t { stone, wood, grit, soft, glass };

struct TextureRecipe {
  std::uint64_t seed = 0;
  Pattern pattern = Pattern::grain;
  std::vector<std::uint32_t> colours;  ///< 0xRRGGBBAA; the pattern's tones run through them.
  int size = 3;                        ///< Stones or courses across a block.
  int tint = 0;                        ///< None, grass, leaves or water.
  std::optional<int> base;             ///< The texture that shows where the pattern leaves off.
  std::optional<Image> picture;        ///< From a pack, in place of the pattern.
};

struct Content {
  std::shared_ptr<const BlockTable> blocks;
  BlockRoles roles;
  std::vector<TextureRecipe> textures;  ///< By FaceLook::texture.
  std::vector<bool> is_ground;          ///< By BlockId: land, as against what grows or is built.
  std::vector<Stuff> stuff;             ///< By BlockId.
  Hotbar hotbar{};
  ProcessRules rules;
  BlockId portal = air;
  BlockId portal_frame = air;
  BlockId fountain = air;
  BlockId terminal = air;
  BlockId lava_spring = air;
  BlockId ball = air;  ///< These two are held as blocks are, but never placed.
  BlockId marbles = air;

  bool is_thrown(BlockId block) const {
    return block != air && (block == ball || block == marbles);
  }
};

/// Errors name `file_name` and the line.
Result<Content> parse_content(std::string_view toml, std::string_view file_name);

/// assets/blocks.toml, as it was compiled in, with each pack laid over it in turn.
Result<Content> builtin_content(std::span<const std::filesystem::path> packs = {});

}  // namespace terrapin::game
