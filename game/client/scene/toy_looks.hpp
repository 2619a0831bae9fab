// What balls, marbles, spray and debris look like.
#pragma once

#include "sim/content.hpp"
#include "sim/creatures/toys.hpp"
#include "terrapin/render/renderer.hpp"

namespace terrapin::game {

/// At a point of a unit sphere.
Colour paint_ball(const glm::vec3& point, std::uint32_t look);
Colour paint_marble(const glm::vec3& point, std::uint32_t look);

class ToyLooks {
 public:
  [[nodiscard]] static Result<ToyLooks> create(Renderer& renderer, const GameContent& content,
                                               std::span<const BlockTexture> textures);

  /// All but its place and its light. Small on the screen, it has fewer triangles.
  Prop prop_for(const Toy& toy, double metres_away) const;

 private:
  std::vector<ModelId> models_;
  std::vector<std::array<Colour, 4>> block_colours_;
};

}  // namespace terrapin::game
