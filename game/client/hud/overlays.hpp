// Lines in the world, drawn over it.
#pragma once

#include "client/client.hpp"
#include "client/ui/canvas.hpp"

namespace terrapin::game {

class WorldPen {
 public:
  WorldPen(Canvas& canvas, const Camera& camera) : canvas_(canvas), camera_(camera) {}

  void line(const glm::dvec3& from, const glm::dvec3& to, Rgba colour, float thickness) const;
  void box(const Box& cells, Rgba colour, float thickness) const;

 private:
  Canvas& canvas_;
  Camera camera_;
};

/// Those that the settings ask for.
void draw_overlays(Canvas& canvas, const Client& client, const Camera& camera,
                   const DrawList& drawn, std::span<const BlockPos> last_path);

}  // namespace terrapin::game
