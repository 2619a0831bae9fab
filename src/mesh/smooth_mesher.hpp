// Meshes smooth far land. Any thread may call.
#pragma once

#include "mesh/far_mesher.hpp"
#include "voxel/smooth_land.hpp"

namespace terrapin {

struct SmoothTile {
  int level = 0;
  int floor_y = 0;
  Relief relief;
  /// What has been built, which stands on the surface.
  FarMesh builds;
  /// A surface cannot show digging, so a quarter that has any is drawn from these instead.
  FarMesh boxes;
  std::array<bool, 4> is_dug{};
};

FarMesh mesh_smooth_land(const BlockTable& blocks, const SmoothTile& tile);

}  // namespace terrapin
