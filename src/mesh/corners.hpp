#pragma once

#include <glm/vec2.hpp>

#include "terrapin/mesh/quad.hpp"

namespace terrapin {

struct QuadCorner {
  glm::vec3 position{0};  ///< In cells, from the chunk's lowest corner.
  glm::vec2 uv{0};        ///< In blocks, rightward and downward in the face's texture.
  int number = 0;         ///< For Quad::light and Quad::occlusion.
};

/// That of its box, or else that of its block's face.
FaceLook look_of(const BlockTable& blocks, const Quad& quad);

/// Anticlockwise, seen from outside.
std::array<QuadCorner, 4> corners_of(const BlockTable& blocks, const Quad& quad);

}  // namespace terrapin
