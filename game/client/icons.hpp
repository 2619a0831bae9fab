#pragma once

#include <glm/vec2.hpp>
#include <span>

#include "sim/content.hpp"
#include "terrapin/render/block_texture.hpp"

namespace terrapin::game {

/// Of a block that is shown alone. A fence or a pane is part of a row.
std::vector<ShapeBox> boxes_of(const BlockTraits& traits);

/// A small isometric view of each type of block, in one picture.
class IconSheet {
 public:
  IconSheet(const Content& content, std::span<const BlockTexture> textures);

  const Image& image() const { return image_; }
  /// A corner of a block's icon, 0..1 across the picture: (0, 0) is its top left, (1, 1) its bottom
  /// right.
  glm::vec2 uv(BlockId block, glm::ivec2 corner) const;

 private:
  Image image_;
  std::vector<int> places_;  // by BlockId
};

}  // namespace terrapin::game
