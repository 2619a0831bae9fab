// Falling, creeping and sprouting. Each reads, and adds to a plan what should change.
#pragma once

#include "process/probe.hpp"

namespace terrapin::process {

using Plan = std::vector<Placing>;

bool is_unsupported(Probe& probe, BlockPos cell);
/// With all that falls and lies on it.
void plan_fall(Probe& probe, BlockPos cell, Plan& plan);

/// The turf that would creep onto a cell if it were lit; air if none.
BlockId turf_for(Probe& probe, BlockPos cell);
bool is_rooted_sapling(Probe& probe, BlockPos cell);
/// Nothing if there is no room.
void plan_tree(Probe& probe, BlockPos cell, Plan& plan);

/// Whether any light in a cell is enough to grow by. It is found from the blocks, because a
/// world's own light comes when its workers have time, and growth must not depend on that.
bool is_lit(Probe& probe, BlockPos cell);

}  // namespace terrapin::process
