#pragma once

#include "terrapin/world/far_land.hpp"
#include "voxel/surveyed_land.hpp"

namespace terrapin {

/// The public one always waits.
[[nodiscard]] Result<FarLand> survey_tile(const BlockTable& blocks, const Generator& generator,
                                          const EditStore& store, TilePos tile,
                                          Unsurveyed unsurveyed);

}  // namespace terrapin
