// Shapes and text over the picture, drawn by Dear ImGui and handed to the renderer as an Overlay.
#pragma once

#include <glm/vec2.hpp>
#include <memory>
#include <string_view>
#include <vector>

#include "client/ui/shaped_texts.hpp"

struct ImDrawList;
struct ImGuiContext;

namespace terrapin::game {

struct Rect {
  glm::vec2 low{0};
  glm::vec2 high{0};

  static Rect around(glm::vec2 middle, glm::vec2 size) {
    return {middle - size / 2.0F, middle + size / 2.0F};
  }

  glm::vec2 size() const { return high - low; }
  glm::vec2 middle() const { return at(0.5F, 0.5F); }
  /// Each share is 0..1.
  glm::vec2 at(float across, float down) const { return low + size() * glm::vec2(across, down); }
  bool contains(glm::vec2 p) const {
    return p.x >= low.x && p.y >= low.y && p.x < high.x && p.y < high.y;
  }
  Rect grown(float by) const { return {low - by, high + by}; }

  /// Each takes a strip off one side, and a gap after it.
  Rect cut_top(float height, float gap = 6) {
    low.y += height + gap;
    return {{low.x, low.y - height - gap}, {high.x, low.y - gap}};
  }
  Rect cut_bottom(float height, float gap = 6) {
    high.y -= height + gap;
    return {{low.x, high.y + gap}, {high.x, high.y + gap + height}};
  }
  Rect cut_left(float width, float gap = 6) {
    low.x += width + gap;
    return {{low.x - width - gap, low.y}, {low.x - gap, high.y}};
  }
  Rect cut_right(float width, float gap = 6) {
    high.x -= width + gap;
    return {{high.x + gap, low.y}, {high.x + gap + width, high.y}};
  }
};

enum class Type : std::uint8_t { body, small, title };

struct Pen {
  Rgba colour{244, 242, 234, 255};
  /// The point of the text that is placed: (0, 0) its top left, (0.5, 0.5) its middle.
  glm::vec2 anchor{0};
  Type type = Type::body;
  float wrap_width = 0;
  bool shadow = false;
};

/// It measures in points, which are pixels in a small window and larger in a large one. Have one at
/// a time.
class Canvas {
 public:
  /// It must outlive the canvas.
  explicit Canvas(Renderer& renderer);

  /// How many pixels a point has. `zoom` multiplies what suits the window, as far as the menus fit.
  static float scale_for(glm::ivec2 pixels, double zoom);

  [[nodiscard]] Result<> begin(glm::ivec2 pixels, double zoom = 1);
  /// Valid until the next `end`.
  Overlay end();

  Rect area() const { return {{0, 0}, size_}; }
  float scale() const { return scale_; }
  glm::vec2 measure(std::string_view text, Type type = Type::body, float wrap_width = 0) const;

  void fill(Rect rect, Rgba colour, float rounding = 0);
  /// From one colour on the left to another.
  void shade(Rect rect, Rgba left, Rgba right);
  void stroke(Rect rect, Rgba colour, float rounding, float thickness);
  void line(glm::vec2 from, glm::vec2 to, Rgba colour, float thickness);
  /// Convex, and clockwise.
  void polygon(std::span<const glm::vec2> corners, Rgba colour);
  void disc(glm::vec2 middle, float radius, Rgba colour) {
    fill(Rect{middle, middle}.grown(radius), colour, radius);
  }
  void image(Rect rect, TextureId texture, Rect uv = {{0, 0}, {1, 1}});
  void text(glm::vec2 at, std::string_view text, const Pen& pen = {});
  /// One line, cut short if need be. The pen's anchor is a point of the rectangle too.
  void label(Rect rect, std::string_view words, const Pen& pen);
  /// They nest.
  void clip(Rect rect);
  void unclip();

 private:
  struct Destroy {
    void operator()(ImGuiContext* context) const;
  };

  [[nodiscard]] Result<> draw_fonts();
  /// Null for a text that the atlas can show.
  const ShapedTexts::Picture* find_shaped(std::string_view text, Type type, float wrap_width) const;

  Renderer& renderer_;
  mutable ShapedTexts shaped_{renderer_};
  std::unique_ptr<ImGuiContext, Destroy> context_;
  std::optional<TextureId> atlas_;
  ImDrawList* list_ = nullptr;
  float scale_ = 0;
  glm::vec2 size_{0};
  std::vector<Overlay::Vertex> vertices_;
  std::vector<std::uint32_t> indices_;
  std::vector<Overlay::Batch> batches_;
};

}  // namespace terrapin::game
