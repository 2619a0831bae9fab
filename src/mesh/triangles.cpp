#include "terrapin/mesh/triangles.hpp"

#include <cstring>
#include <glm/common.hpp>

#include "mesh/corners.hpp"
#include "terrapin/mesh/far.hpp"
#include "terrapin/voxel/light_value.hpp"

namespace terrapin {
namespace {

std::array<QuadCorner, 4> corners_of(const glm::dvec3& low, const glm::dvec3& high, Face face,
                                     bool is_turned) {
  const int u = u_axis_of(face);
  const int v = v_axis_of(face);
  const bool is_mirrored = is_positive(face) != (axis_of(face) == 2);
  std::array<QuadCorner, 4> corners{};
  for (int i = 0; i < 4; ++i) {
    const int turn = (is_mirrored ? 4 - i : i) & 3;
    const int number = turn ^ turn >> 1;
    glm::dvec3 at = is_positive(face) ? high : low;
    at[u] = (number & 1) != 0 ? high[u] : low[u];
    at[v] = (number & 2) != 0 ? high[v] : low[v];
    const glm::vec2 uv(is_mirrored ? -at[u] : at[u], -at[v]);
    corners[i] = {at, is_turned ? glm::vec2(uv.y, uv.x) : uv, number};
  }
  return corners;
}

Vertex vertex_at(const BlockTable& blocks, BlockId block, Face face, const QuadCorner& corner) {
  const BlockTraits& traits = blocks.traits(block);
  return {corner.position,
          corner_of(normal_of(face)),
          corner.uv,
          {},
          traits.colour,
          1,
          traits.faces[index_of(face)].texture,
          block};
}

void add(const BlockTable& blocks, const Quad& quad, std::vector<Vertex>& vertices) {
  const bool is_liquid = blocks.traits(quad.block).surface == Surface::liquid;
  const auto light = [&](int number) {
    const Light value = Light::unpack(quad.light[number]);
    return glm::vec4(value.block[0], value.block[1], value.block[2], value.sky) * 17.0F;
  };
  const auto openness = [&](int number) {
    return 1 - (is_liquid ? 0 : 0.25F * static_cast<float>(quad.occlusion >> 2 * number & 3));
  };
  for (const QuadCorner& corner : corners_of(blocks, quad)) {
    const glm::vec3 in_cell =
        corner.position - glm::vec3(quad.cell().x, quad.cell().y, quad.cell().z);
    const glm::vec2 at = quad.is_shaped() ? glm::vec2(in_cell[u_axis_of(quad.face())],
                                                      in_cell[v_axis_of(quad.face())])
                                          : glm::vec2(corner.number & 1, corner.number >> 1);
    const auto blend = [&](auto value) {
      return glm::mix(glm::mix(value(0), value(1), at.x), glm::mix(value(2), value(3), at.x), at.y);
    };
    Vertex& vertex = vertices.emplace_back(vertex_at(blocks, quad.block, quad.face(), corner));
    vertex.texture = look_of(blocks, quad).texture;
    vertex.light = blend(light) + 0.5F;
    vertex.openness = blend(openness);
  }
}

void add(const BlockTable& blocks, const FarQuad& quad, int level, std::vector<Vertex>& vertices) {
  const glm::dvec3 cell(1 << level, 1, 1 << level);
  glm::dvec3 size(1);
  size[u_axis_of(quad.face())] = quad.width();
  size[v_axis_of(quad.face())] = quad.height();
  const glm::dvec3 low(quad.x(), quad.y(), quad.z());
  for (const QuadCorner& corner : corners_of(low * cell, (low + size) * cell, quad.face(), false)) {
    vertices.emplace_back(vertex_at(blocks, quad.block(), quad.face(), corner)).light.a =
        static_cast<std::uint8_t>(17 * quad.sky());
  }
}

template <class Packed>
Packed quad_at(const PackedMesh& mesh, std::size_t index) {
  Packed quad;
  std::memcpy(&quad, &mesh.quads[index * sizeof quad], sizeof quad);
  return quad;
}

}  // namespace

FaceLook look_of(const BlockTable& blocks, const Quad& quad) {
  const BlockTraits& traits = blocks.traits(quad.block);
  const std::optional<std::uint16_t> own =
      quad.is_shaped() ? traits.shape->boxes[quad.box()].texture : std::nullopt;
  return own ? FaceLook{*own} : traits.faces[index_of(quad.face())];
}

std::array<QuadCorner, 4> corners_of(const BlockTable& blocks, const Quad& quad) {
  const BlockTraits& traits = blocks.traits(quad.block);
  ShapeBox box;
  if (quad.is_shaped()) {
    box = traits.shape->boxes[quad.box()];
  } else {
    box.high[u_axis_of(quad.face())] = quad.width();
    box.high[v_axis_of(quad.face())] = quad.height();
  }
  const glm::dvec3 cell(quad.cell().x, quad.cell().y, quad.cell().z);
  std::array corners =
      corners_of(cell + box.low, cell + box.high, quad.face(), look_of(blocks, quad).turned);
  for (QuadCorner& corner : corners) {
    corner.position.y -= traits.surface == Surface::liquid
                             ? static_cast<float>(quad.occlusion >> 4 * corner.number & 15) / 16
                             : 0;
  }
  return corners;
}

TriangleMesh triangulate(const BlockTable& blocks, const PackedMesh& mesh, float cell_size) {
  const std::size_t count = mesh.quads.size() / (mesh.level == 0 ? sizeof(Quad) : sizeof(FarQuad));
  TriangleMesh made;
  made.vertices.reserve(4 * count);
  made.indices.reserve(6 * count);
  for (std::uint32_t i = 0; i < count; ++i) {
    mesh.level == 0 ? add(blocks, quad_at<Quad>(mesh, i), made.vertices)
                    : add(blocks, quad_at<FarQuad>(mesh, i), mesh.level, made.vertices);
    // Cut along the brighter diagonal, or shading would depend on which way the quad faces.
    const std::span own = std::span(made.vertices).last(4);
    const std::uint32_t first =
        own[0].openness + own[2].openness < own[1].openness + own[3].openness ? 1 : 0;
    for (const std::uint32_t corner : {0, 1, 2, 0, 2, 3}) {
      made.indices.push_back(4 * i + (first + corner) % 4);
    }
  }
  for (Vertex& vertex : made.vertices) {
    vertex.position *= cell_size;
  }
  return made;
}

}  // namespace terrapin
