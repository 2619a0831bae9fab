// The overworld as a surface with trees on it. It places no blocks, so it is free to change.
#pragma once

#include "gen/strata.hpp"
#include "voxel/smooth_land.hpp"

namespace terrapin::gen {

void sample_far_relief(std::uint64_t seed, const Terrain& terrain, const Strata& strata,
                       const Roles& roles, TilePos tile, Relief& relief);

}  // namespace terrapin::gen
