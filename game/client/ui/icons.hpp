#pragma once

#include "client/ui/canvas.hpp"
#include "client/ui/style.hpp"
#include "rules/content.hpp"
#include "terrapin/mesh/block_texture.hpp"

namespace terrapin::game {

/// "Oak stairs"
Line item_label(const GameContent& content, Item item);

/// Small pictures of items, in one texture. Each is drawn when it is first shown, in the place of
/// the one that has gone unseen the longest.
class IconSheet {
 public:
  [[nodiscard]] static Result<IconSheet> create(const GameContent& content, Renderer& renderer);

  void draw(Canvas& canvas, Rect rect, Item item);
  /// Each frame, after the last `draw`.
  [[nodiscard]] Result<> upload(Renderer& renderer);

 private:
  struct Place {
    Item item;
    std::uint64_t last_frame = 0;
  };

  explicit IconSheet(const GameContent& content);

  std::shared_ptr<const BlockTable> blocks_;
  std::vector<BlockTexture> textures_;
  Image image_;
  TextureId texture_ = 0;
  std::vector<Place> places_;
  std::uint64_t frame_ = 1;
  bool has_changed_ = false;
};

}  // namespace terrapin::game
