#pragma once

#include "mesh/kernels.hpp"

namespace terrapin::meshing {

/// Adds the faces of shaped blocks to the groups of a mesh that has the cubes'.
void add_shapes(const BlockTable& blocks, const PaddedChunk& cells, const CellMasks& masks,
                ChunkMesh& mesh);

}  // namespace terrapin::meshing
