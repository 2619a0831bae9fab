// Packed meshes as plain indexed triangles, for any renderer. Any thread may call.
#pragma once

#include <glm/vec2.hpp>
#include <glm/vec4.hpp>

#include "terrapin/mesh/draw_list.hpp"

namespace terrapin {

/// 52 bytes, without padding.
struct Vertex {
  glm::vec3 position{0};  ///< From the mesh's origin. Y is up, and the axes are right-handed.
  glm::vec3 normal{0};
  glm::vec2 uv{0};  ///< In blocks, rightward and downward; it runs past 1 on a merged face.
  glm::vec<4, std::uint8_t> light{0};  ///< Red, green, blue and sky; level 15 is 255.
  Rgba colour;                         ///< BlockTraits::colour
  float openness = 1;                  ///< Ambient occlusion: 1 in the open, and 0.25 in a corner.
  std::uint32_t texture = 0;           ///< FaceLook::texture
  std::uint32_t block = air;
};
static_assert(sizeof(Vertex) == 52);

/// Quad q has the vertices from 4q and the indices from 6q, so QuadGroups give ranges of these too.
struct TriangleMesh {
  std::vector<Vertex> vertices{};
  std::vector<std::uint32_t> indices{};  ///< Anticlockwise, seen from outside.
};

/// Of any level of detail. `cell_size` is the width of one block in your units.
TriangleMesh triangulate(const BlockTable& blocks, const PackedMesh& mesh, float cell_size = 1);

}  // namespace terrapin
