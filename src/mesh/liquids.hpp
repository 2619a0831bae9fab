#pragma once

#include "mesh/kernels.hpp"

namespace terrapin::meshing {

/// Takes a mesh whose liquids are cubes, and gives them their surfaces.
void shape_liquids(const BlockTable& blocks, const PaddedChunk& cells, const CellMasks& masks,
                   ChunkMesh& mesh);

/// The cells with its liquid in place of each shape that stands in one, so that the liquid has no
/// seam there; null if none does. Valid until this thread's next call.
const PaddedChunk* flood_wet_shapes(const BlockTable& blocks, const PaddedChunk& cells,
                                    const CellMasks& masks);

}  // namespace terrapin::meshing
