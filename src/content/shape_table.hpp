// The shapes of the block files and the packs, and the ways in which a block turns.
#pragma once

#include "content/texture_table.hpp"
#include "terrapin/voxel/block_table.hpp"

namespace terrapin::content {

enum class Turning : std::uint8_t {
  none,
  ahead,    ///< facing: the way that the builder looks
  builder,  ///< facing: towards the builder
  surface,  ///< facing: away from the floor, wall or ceiling that holds it
  any,      ///< facing: its top points at the builder, from any of six sides
  axis,
};

/// Every state of a shape; or with none, of a cube.
BlockType make_turning(std::string name, const BlockTraits& material, Turning turning,
                       std::span<const Shape> shapes = {}, std::optional<BlockProperty> state = {});

/// From a table of `[shapes]`. Mistakes leave as those of toml_values.hpp do.
BlockType make_shaped(std::string name, BlockTraits material, const toml::node& shape,
                      const TextureTable& textures);

}  // namespace terrapin::content
