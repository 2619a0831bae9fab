#pragma once

#include "terrapin/world/far_land.hpp"
#include "voxel/surveyed_land.hpp"
#include "world/view/edit_grid.hpp"

namespace terrapin {

/// The cells of a FarLand.
inline FarGrid grid_of(TilePos tile) {
  const int stride = tile.cell_metres();
  return {tile.origin().x - stride, tile.origin().z - stride, stride, FarLand::size};
}

/// Whole chunks are drawn at full detail, even where the limits cut through them.
inline Box drawn_limits(const Generator& generator) {
  return box_of(chunk_of(generator.limits().min)) | box_of(chunk_of(generator.limits().max));
}

/// Lays the edits over what was generated.
FarLand stack_tile(const BlockTable& blocks, const Box& limits, TilePos tile,
                   std::span<const FarSite> sites, const FarOverhangs& overhangs,
                   const EditGrid& edits);

/// The public one always waits.
[[nodiscard]] Result<FarLand> survey_tile(const BlockTable& blocks, const Generator& generator,
                                          const EditStore& store, TilePos tile,
                                          Unsurveyed unsurveyed);

}  // namespace terrapin
