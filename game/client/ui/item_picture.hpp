// Draws an item's meshes without a GPU, for its icon.
#pragma once

#include "rules/items/item.hpp"

namespace terrapin::game {

class ItemPicture {
 public:
  /// From the front and above, fitted into a square of `size` pixels a side.
  ItemPicture(std::span<const ItemPart> parts, int size);

  /// Each coordinate is -1..1, y downward. Red, green and blue are 0..255, and alpha is 0 or 1.
  glm::vec4 at(glm::vec2 point) const;

 private:
  /// The positions of its vertices are in pixels, with z toward the eye.
  void draw_triangle(const ModelMesh& mesh, const std::array<ModelVertex, 3>& corners);

  int size_;
  std::vector<glm::vec4> colours_;
  std::vector<float> nearest_;
};

}  // namespace terrapin::game
