// What balls, marbles, spray and debris look like.
#pragma once

#include "rules/content.hpp"
#include "rules/creatures/toy_kinds.hpp"
#include "terrapin/render/renderer.hpp"

namespace terrapin::game {

class ToyLooks {
 public:
  [[nodiscard]] static Result<ToyLooks> create(Renderer& renderer, const GameContent& content,
                                               std::span<const BlockTexture> textures);

  /// All but its place and its light. Small on the screen, it has fewer triangles.
  Prop prop_for(const ToyState& toy, double metres_away) const;

 private:
  std::vector<ModelId> models_;
  std::vector<std::array<Colour, 4>> block_colours_;
};

}  // namespace terrapin::game
