// assets/blocks and the packs that are laid over them; docs/blocks.md explains the keys.
#pragma once

#include "content/paint/recipe.hpp"
#include "terrapin/content/content.hpp"

namespace terrapin::content {

struct BlockFile {
  /// As it was compiled in, with each pack in turn.
  [[nodiscard]] static Result<BlockFile> read(std::span<const std::filesystem::path> packs);

  Content content;
  std::vector<TextureRecipe> textures;  ///< These two by FaceLook::texture.
  std::vector<std::string> texture_names;
};

}  // namespace terrapin::content
