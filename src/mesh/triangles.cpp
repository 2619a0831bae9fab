#include "terrapin/mesh/triangles.hpp"

namespace terrapin {

std::array<QuadCorner, 4> corners_of(const BlockTable& blocks, const Quad& quad) {
  const BlockTraits& traits = blocks.traits(quad.block);
  const Face face = quad.face();
  const int u = u_axis_of(face);
  const int v = v_axis_of(face);
  ShapeBox box;
  if (quad.is_shaped()) {
    box = traits.shape->boxes[quad.box()];
  } else {
    box.high[u] = quad.width();
    box.high[v] = quad.height();
  }
  const bool is_mirrored = is_positive(face) != (axis_of(face) == 2);
  std::array<QuadCorner, 4> corners{};
  for (int i = 0; i < 4; ++i) {
    const int turn = (is_mirrored ? 4 - i : i) & 3;
    const int number = turn ^ turn >> 1;
    glm::vec3 at(is_positive(face) ? box.high : box.low);
    at[u] = static_cast<float>((number & 1) != 0 ? box.high[u] : box.low[u]);
    at[v] = static_cast<float>((number & 2) != 0 ? box.high[v] : box.low[v]);
    at += glm::vec3(quad.cell().x, quad.cell().y, quad.cell().z);
    if (traits.surface == Surface::liquid) {
      at.y -= static_cast<float>(quad.occlusion >> 4 * number & 15) / 16;
    }
    const glm::vec2 uv(is_mirrored ? -at[u] : at[u], -at[v]);
    corners[i] = {at, traits.faces[index_of(face)].turned ? glm::vec2(uv.y, uv.x) : uv, number};
  }
  return corners;
}

}  // namespace terrapin
