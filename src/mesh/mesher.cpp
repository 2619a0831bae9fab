// Four phases: find the cells that can have faces, compare them with the next along each
// axis, merge faces by those masks alone, then shade each finished quad once.
#include "terrapin/mesh/mesher.hpp"

#include <algorithm>
#include <numeric>

#include "base/scratch.hpp"
#include "base/widened.hpp"
#include "mesh/face_merger.hpp"
#include "mesh/liquids.hpp"
#include "mesh/shapes.hpp"

namespace terrapin {
namespace {

using meshing::axis_steps;
using meshing::CellMasks;
using meshing::Rectangles;
using meshing::ShadeBatch;

struct MeshMemory {
  CellMasks masks;
  meshing::FaceMerger merger;
  std::array<Rectangles, face_count> rectangles;
  ShadeBatch batch;
};

// A quad's corners are those of its first cell, since they are equal along every merge.
template <Face face>
void shade_quads(const BlockTable& blocks, const PaddedChunk& cells, const Rectangles& rectangles,
                 ShadeBatch& batch, ChunkMesh& out, Simd simd) {
  constexpr int ahead = meshing::step_ahead(face);
  std::array<Quad*, drawn_surface_count> starts{};
  for (int surface = 0; surface < drawn_surface_count; ++surface) {
    starts[surface] = out.quads.data() +
                      out.groups.starts[QuadGroups::group(static_cast<Surface>(surface), face)];
  }
  std::uint64_t written = 0;  // 16 bits for each surface
  for (int first = 0; first < rectangles.count; first += ShadeBatch::capacity) {
    const int count = std::min(rectangles.count - first, ShadeBatch::capacity);
    constexpr bool has_rows = u_axis_of(face) == 0;
    for (int i = 0; i < count; ++i) {
      const int before = rectangles.cells[first + i] + ahead;
      for (int k = 0; k < 9; k += has_rows ? 3 : 1) {
        const int cell = before + (k % 3 - 1) * axis_steps[u_axis_of(face)] +
                         (k / 3 - 1) * axis_steps[v_axis_of(face)];
        if constexpr (has_rows) {
          std::memcpy(&batch.block_rows[k / 3][i], &cells.blocks[cell], 4 * sizeof(BlockId));
          std::memcpy(&batch.light_rows[k / 3][i], &cells.light[cell], 4 * sizeof(BlockId));
        } else {
          batch.blocks[k][i] = cells.blocks[cell];
          batch.light[k][i] = cells.light[cell];
        }
      }
    }
    for (int i = 0; i < count; ++i) {
      const std::uint32_t shape =
          Quad::make_shape(meshing::unpadded(rectangles.cells[first + i]), 1, 1, face) |
          rectangles.sizes[first + i] * chunk_cells;
      batch.shape[0][i] = static_cast<std::uint16_t>(shape);
      batch.shape[1][i] = static_cast<std::uint16_t>(shape >> 16);
      batch.block[i] = rectangles.blocks[first + i];
    }
    shade(blocks, count, has_rows, batch, simd);
    // Counts in one register, where an array of pointers would wait on its own stores.
    for (int i = 0; i < count; ++i) {
      const int surface = static_cast<int>(rectangles.surfaces[first + i]);
      starts[surface][written >> 16 * surface & 0xFFFF] = batch.quads[i];
      written += std::uint64_t{1} << 16 * surface;
    }
  }
}

template <Face... faces>
void mesh_faces(const BlockTable& blocks, const PaddedChunk& cells, MeshMemory& memory,
                ChunkMesh& out, Simd simd) {
  (memory.merger.merge<faces>(memory.masks, memory.rectangles[index_of(faces)]), ...);
  for (const Face face : all_faces) {
    Rectangles& rectangles = memory.rectangles[index_of(face)];
    std::uint64_t counts = 0;  // 16 bits for each surface, so that they stay in a register
    for (int i = 0, count = rectangles.count; i < count; ++i) {
      const BlockId block = cells.blocks[rectangles.cells[i]];
      const Surface surface = blocks.traits(block).surface;
      rectangles.blocks[i] = block;
      rectangles.surfaces[i] = surface;
      counts += std::uint64_t{1} << 16 * static_cast<int>(surface);
    }
    for (int surface = 0; surface < drawn_surface_count; ++surface) {
      out.groups.starts[QuadGroups::group(static_cast<Surface>(surface), face) + 1] =
          counts >> 16 * surface & 0xFFFF;
    }
  }
  std::partial_sum(out.groups.starts.begin(), out.groups.starts.end(), out.groups.starts.begin());
  out.quads.resize(out.groups.total());
  (shade_quads<faces>(blocks, cells, memory.rectangles[index_of(faces)], memory.batch, out, simd),
   ...);
}

// With `memory.masks` classified.
void mesh_cubes(const BlockTable& blocks, const PaddedChunk& cells, MeshMemory& memory,
                ChunkMesh& out, Simd simd) {
  out.groups = {};
  widened(simd, [&] {
    if (memory.merger.find_exposed(memory.masks)) {
      memory.merger.compare_around(cells, memory.masks, simd);
      mesh_faces<Face::east, Face::up, Face::south, Face::west, Face::down, Face::north>(
          blocks, cells, memory, out, simd);
    } else {
      out.quads.clear();
    }
  });
  shape_liquids(blocks, cells, memory.masks, out);
}

}  // namespace

void mesh_chunk(const BlockTable& blocks, const PaddedChunk& cells, ChunkMesh& out, Simd simd) {
  mesh_layers(blocks, cells, {}, out, simd);
}

void mesh_layers(const BlockTable& blocks, const PaddedChunk& cells, FacedLayers layers,
                 ChunkMesh& out, Simd simd) {
  if (layers.empty()) {
    out.groups = {};
    out.quads.clear();
    return;
  }
  auto& memory = scratch<MeshMemory>();
  memory.masks.layers = layers;
  classify(blocks, cells, memory.masks, simd);
  if (const PaddedChunk* flooded = flood_wet_shapes(blocks, cells, memory.masks)) {
    classify(blocks, *flooded, memory.masks, simd);
    mesh_cubes(blocks, *flooded, memory, out, simd);
    classify(blocks, cells, memory.masks, simd);
  } else {
    mesh_cubes(blocks, cells, memory, out, simd);
  }
  add_shapes(blocks, cells, memory.masks, out);
}

}  // namespace terrapin
