// What moving things are drawn from: meshes of triangles, and blobs. Any thread may call.
#pragma once

#include <glm/vec2.hpp>
#include <span>

#include "terrapin/voxel/voxel_model.hpp"

namespace terrapin {

struct ModelVertex {
  glm::vec3 position{0};  ///< In metres.
  glm::vec3 normal{0};
  glm::vec2 uv{0};
  Colour colour = 0xFFFFFF;  ///< The skin is multiplied by it.
};

struct ModelMesh {
  std::vector<ModelVertex> vertices{};
  std::vector<std::uint32_t> indices{};  ///< Triangles, anticlockwise from outside.
  int skin_width = 1;
  std::vector<Colour> skin{0xFFFFFF};  ///< Row by row.
};

/// The faces that show, darkened in their corners.
ModelMesh mesh_model(const VoxelModel& model, float cell_metres);

/// Boxes measured in texels, so that all have the same size of them. `paint` gets each texel as a
/// face of a cell, which lets a pattern run on round an edge, and from box to box.
ModelMesh mesh_boxes(std::span<const Box> boxes, float texel_metres,
                     const std::function<Colour(BlockPos, Face)>& paint);

/// Of radius 1, with `rings` from pole to pole. `paint` gets a point on it for each texel.
ModelMesh mesh_ball(int rings, const std::function<Colour(const glm::vec3&)>& paint);

/// A rod with round ends. A list of them is one smooth distance field: each melts into those before
/// it over `blend` metres, colour and all.
struct Blob {
  glm::vec3 from{0};
  float from_radius = 0;
  glm::vec3 to = from;
  float to_radius = from_radius;
  Colour colour = 0xFFFFFF;
  float blend = 0;
};

}  // namespace terrapin
