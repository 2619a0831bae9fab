// Lines in the world, drawn over it.
#pragma once

#include "client/client.hpp"
#include "client/ui/canvas.hpp"

namespace terrapin::game {

class WorldPen {
 public:
  WorldPen(Canvas& canvas, const Camera& camera) : canvas_(canvas), camera_(camera) {}

  /// Nothing if it is out of the picture.
  std::optional<glm::vec2> locate(const glm::dvec3& point) const;
  void line(const glm::dvec3& from, const glm::dvec3& to, Rgba colour, float thickness) const;
  void box(const Box& cells, Rgba colour, float thickness) const;

 private:
  /// The picture's edges are at x and y = +-z.
  glm::vec3 in_view(const glm::dvec3& point) const;
  glm::vec2 on_canvas(const glm::vec3& p) const;

  Canvas& canvas_;
  Camera camera_;
};

/// Those that the settings ask for.
void draw_overlays(Canvas& canvas, const Client& client, const Camera& camera,
                   const DrawList& drawn, std::span<const BlockPos> last_path);

}  // namespace terrapin::game
