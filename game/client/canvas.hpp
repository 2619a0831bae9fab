// Shapes and text over the picture, drawn by Dear ImGui and handed to the renderer as an Overlay.
#pragma once

#include <glm/vec2.hpp>
#include <memory>
#include <string_view>
#include <vector>

#include "terrapin/render/renderer.hpp"

struct ImDrawList;
struct ImFont;
struct ImGuiContext;

namespace terrapin::game {

struct Rect {
  glm::vec2 low;
  glm::vec2 high;

  Rect grown(float by) const { return {low - by, high + by}; }
};

/// It measures in points, which are pixels in a small window and larger in a large one.
class Canvas {
 public:
  static constexpr float line_height = 21;

  static Result<Canvas> create(Renderer& renderer);

  void begin(glm::ivec2 pixels);
  /// Valid until the next `begin`.
  Overlay end();

  glm::vec2 size() const { return size_; }
  glm::vec2 measure(std::string_view text, float wrap_width = 0) const;

  void fill(Rect rect, Rgba colour, float rounding = 0);
  void stroke(Rect rect, Rgba colour, float rounding, float thickness);
  void image(Rect rect, TextureId texture, Rect uv);
  /// `anchor` is the point of the text that lies at `at`: (0, 0) its top left, (0.5, 0.5) its
  /// middle.
  void text(glm::vec2 at, std::string_view text, Rgba colour, glm::vec2 anchor = {0, 0},
            float wrap_width = 0);

 private:
  struct Destroy {
    void operator()(ImGuiContext* context) const;
  };

  Canvas() = default;

  std::unique_ptr<ImGuiContext, Destroy> context_;
  ImDrawList* list_ = nullptr;
  ImFont* font_ = nullptr;
  float scale_ = 1;
  glm::vec2 size_{0};
  std::vector<Overlay::Vertex> vertices_;
  std::vector<std::uint32_t> indices_;
  std::vector<Overlay::Batch> batches_;
};

}  // namespace terrapin::game
