// Meshes far land. Any thread may call.
#pragma once

#include <limits>

#include "mesh/skyline.hpp"
#include "terrapin/mesh/far.hpp"

namespace terrapin {

inline constexpr int most_side_metres = 256;  ///< On one quad.
/// The slope of a FarQuad that has none.
inline constexpr std::uint32_t level_ground = 0x88;
/// Below all the ground, and below the chunks that hold it.
inline constexpr int footing_depth_metres = chunk_size + 4;

/// The ground of one of a tile's children, which is drawn until that child takes over.
struct FarQuarter {
  QuadGroups land;
  /// The rest of its four sides, above `footing_y`. A neighbour of the same level hides a side
  /// exactly; against any other, drawing it closes the crack.
  QuadGroups walls;
  /// The same from there down to the floor, unlit. Only a cave or a deep pit can show them.
  QuadGroups footings;
  /// For smooth land: walls that are just deep enough against smooth land of the next finer level.
  QuadGroups hems;
  int footing_y = 0;
  int low_y = 0;  ///< Of `land`.
  int high_y = -1;
  Silhouette silhouette;
  bool is_smooth = false;  ///< Its sides do not meet those of boxes.
  /// How far a smooth one would stray without its odd points, in metres.
  float roughness = std::numeric_limits<float>::max();
};

/// Cut-out blocks count as opaque at a distance.
struct FarMesh {
  std::vector<FarQuad> quads;
  std::array<FarQuarter, 4> quarters;  ///< Numbered as TilePos::child does.
};

FarMesh mesh_far_land(const BlockTable& blocks, const FarLand& land);

}  // namespace terrapin
