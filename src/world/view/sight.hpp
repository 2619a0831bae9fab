// Cave culling. A sight line never turns back, so it enters each chunk from one nearer to the eye
// along some axis. Visiting chunks outward, once each, finds all that it can reach.
#pragma once

#include <span>

#include "world/streaming/residency.hpp"

namespace terrapin::streaming {

/// Sets `sighted` in each column. They must come nearest first, with none left out.
void trace_sight(const Residency& world, BlockPos eye, std::span<Column* const> columns);

}  // namespace terrapin::streaming
