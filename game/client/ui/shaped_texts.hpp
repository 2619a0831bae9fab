// Pictures of the texts that the canvas's own glyphs cannot show: other scripts, with their joining
// and their direction. The latest few are kept.
#pragma once

#include <glm/vec2.hpp>
#include "terrapin/render/renderer.hpp"

namespace terrapin::game {

class ShapedTexts {
 public:
  struct Picture {
    TextureId texture = 0;
    glm::vec2 pixels{0};
  };

  explicit ShapedTexts(Renderer& renderer) : renderer_(renderer) {}

  /// Pictures that have been asked for since the last call are never replaced.
  void begin_pass() { ++pass_; }
  /// Null if there is no room for it. A `wrap_pixels` of 0 is one line.
  const Picture* find(std::string_view text, float line_pixels, float wrap_pixels);

 private:
  struct Kept {
    std::string text;
    glm::vec2 form{0};  ///< The line's height, and the wrapping.
    Picture picture;
    std::uint64_t used_in = 0;
  };

  Renderer& renderer_;
  std::vector<Kept> kept_;
  std::uint64_t pass_ = 0;
};

}  // namespace terrapin::game
