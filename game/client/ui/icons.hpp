#pragma once

#include <glm/vec2.hpp>
#include <span>

#include "client/ui/canvas.hpp"
#include "client/ui/style.hpp"
#include "rules/content.hpp"
#include "terrapin/mesh/block_texture.hpp"

namespace terrapin::game {

/// Of a block that is shown alone. A fence or a pane is part of a row.
std::vector<ShapeBox> boxes_of(const BlockTraits& traits);

/// "Oak stairs"
Line item_label(const GameContent& content, Item item);

/// A small isometric view of each type of block and each other item, in one picture.
class IconSheet {
 public:
  [[nodiscard]] static Result<IconSheet> create(const GameContent& content, Renderer& renderer);

  void draw(Canvas& canvas, Rect rect, Item item) const;

 private:
  TextureId texture_ = 0;
  glm::vec2 uv_size_{0};
  std::vector<int> block_places_;  // by BlockId
  int first_item_place_ = 0;
};

}  // namespace terrapin::game
