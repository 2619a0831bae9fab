// Meshing straight from packed chunks. Any thread may call.
#pragma once

#include "terrapin/mesh/mesher.hpp"

namespace terrapin {

/// The layers of a chunk outside which no cell has a face.
struct FacedLayers {
  int low = 0;
  int high = chunk_size - 1;

  bool empty() const { return low > high; }
};

/// `gather` with an open border, for only those layers and the one on either side.
FacedLayers gather_faced(const BlockTable& blocks, const Neighbourhood& chunks,
                         const Neighbourhood& light, PaddedChunk& out, Simd simd = Simd::best);

/// `mesh_chunk` for what that has gathered.
void mesh_layers(const BlockTable& blocks, const PaddedChunk& cells, FacedLayers layers,
                 ChunkMesh& out, Simd simd = Simd::best);

}  // namespace terrapin
