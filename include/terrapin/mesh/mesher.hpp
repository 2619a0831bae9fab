// The greedy mesher. Any thread may call.
//
// A face is drawn unless the cell before it is opaque or holds the same block or liquid. Faces
// merge only where the merged quad shades exactly as they would have. A face of a shaped block is
// drawn unless an opaque cube or another box covers it. The liquid that a shape stands in is drawn
// as if the shape were not there.
#pragma once

#include <array>
#include <cstdint>

#include "terrapin/mesh/quad.hpp"
#include "terrapin/voxel/block_query.hpp"
#include "terrapin/voxel/light_value.hpp"

namespace terrapin {

/// What is not loaded counts as air, and a chunk without light is under open sky.
ChunkMesh mesh_chunk(const BlockQuery& world, ChunkPos pos, const LightMap& light = {});

/// The same from chunks that you hold, replacing the contents of `out`. It unpacks only the layers
/// that can have faces.
void mesh_packed_chunk(const BlockTable& blocks, const Neighbourhood& chunks,
                       const Neighbourhood& light, ChunkMesh& out, Simd simd = Simd::best);

// The same in two steps, which allocate nothing. You may fill a PaddedChunk from your own data.

/// A chunk and one cell all round it. At 160 KiB, it is best kept off the stack and reused.
struct PaddedChunk {
  static constexpr int size = chunk_size + 2;
  static constexpr Strides strides{size, size* size};
  /// One layer and a few vectors more than the cells, for kernels to read past the end.
  static constexpr int capacity = (size + 1) * size * size + 128;

  /// Each of -1..32.
  static constexpr int index(BlockPos p) {
    return (p.x + 1) + (p.z + 1) * strides.z + (p.y + 1) * strides.y;
  }

  std::array<BlockId, capacity> blocks{};
  std::array<std::uint16_t, capacity> light{};  ///< Light::packed()
};

/// What stands in for an absent neighbour.
enum class Border : std::uint8_t {
  open,    ///< Air under open sky: the faces towards it are drawn.
  closed,  ///< Something opaque: they are not.
};

/// A chunk without a light field is under open sky.
void gather(const BlockTable& blocks, const Neighbourhood& chunks, const Neighbourhood& light,
            Border border, PaddedChunk& out, Simd simd = Simd::best);

/// Replaces the contents of `out`, keeping its memory.
void mesh_chunk(const BlockTable& blocks, const PaddedChunk& cells, ChunkMesh& out,
                Simd simd = Simd::best);

}  // namespace terrapin
