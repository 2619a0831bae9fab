// A terminal's page as a texture.
#pragma once

#include <map>
#include <memory>

#include "terminal/terminal.hpp"
#include "terrapin/render/renderer.hpp"

namespace terrapin::game {

/// It keeps one texture in one renderer.
class ScreenTexture {
 public:
  /// Draws the cells that have changed. Its letters are sized for a screen that fills that many
  /// pixels.
  [[nodiscard]] Result<TextureId> show(Renderer& renderer, const Terminal& terminal,
                                       glm::ivec2 pixels);

 private:
  const Image& glyph_for(const Page::Cell& cell);
  void draw_cell(const Page& page, int index);

  std::optional<TextureId> texture_;
  std::shared_ptr<const Page> shown_;
  Image picture_;
  glm::ivec2 cell_pixels_{0};
  std::map<std::array<char32_t, 3>, Image> glyphs_;
};

/// A square metre that faces south, for such a texture.
ModelMesh make_screen_mesh();

}  // namespace terrapin::game
