#pragma once

#include <glm/vec2.hpp>
#include <span>

#include "client/ui/canvas.hpp"
#include "client/ui/style.hpp"
#include "sim/content.hpp"
#include "terrapin/mesh/block_texture.hpp"

namespace terrapin::game {

/// Of a block that is shown alone. A fence or a pane is part of a row.
std::vector<ShapeBox> boxes_of(const BlockTraits& traits);

/// "Oak stairs"
Line block_label(const BlockTable& blocks, BlockId block);

/// A small isometric view of each type of block, in one picture.
class IconSheet {
 public:
  [[nodiscard]] static Result<IconSheet> create(const GameContent& content, Renderer& renderer);

  void draw(Canvas& canvas, Rect rect, BlockId block) const;

 private:
  TextureId texture_ = 0;
  glm::vec2 uv_size_{0};
  std::vector<int> places_;  // by BlockId
};

}  // namespace terrapin::game
