// Liquids as blocks: their states, and what bodies and eyes meet in them. process/rules.hpp makes
// them flow. Any thread may call.
#pragma once

#include "terrapin/voxel/block_query.hpp"

namespace terrapin {

/// A type with the property `level`: 0 for a source, 1 to `reach` for flow that many cells from
/// what feeds it, each lower than the last, and one more for flow that falls.
BlockType make_liquid(std::string name, const BlockTraits& material, int reach);

/// The liquid that a point is under; air if it is over the surface.
BlockId liquid_at(BlockCursor& cursor, const glm::dvec3& point);

/// Which way a cell's liquid runs: a unit vector, or zero if it is still.
glm::dvec3 current_at(BlockCursor& cursor, BlockPos cell);

}  // namespace terrapin
