#pragma once

#include "mesh/kernels.hpp"

namespace terrapin::meshing {

/// Takes a mesh whose liquids are cubes, and gives them their surfaces.
void shape_liquids(const BlockTable& blocks, const PaddedChunk& cells, const CellMasks& masks,
                   ChunkMesh& mesh);

}  // namespace terrapin::meshing
