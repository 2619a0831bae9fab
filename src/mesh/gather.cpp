#include "mesh/gather.hpp"

#include <algorithm>
#include <optional>

#include "base/scratch.hpp"
#include "terrapin/voxel/tile.hpp"

namespace terrapin {
namespace {

// A slab's borders are written while its rows are still in the nearest cache.
constexpr int slab_layers = 8;

void gather_cubes(const Neighbourhood& cubes, std::uint16_t absent, FacedLayers layers,
                  std::span<std::uint16_t> out, Simd simd) {
  const PaletteCube stand_in(absent);
  for (int y = layers.low - 1; y <= layers.high + 1; y += slab_layers) {
    const int top = std::min(y + slab_layers - 1, layers.high + 1);
    const Box slab{{-1, y, -1}, {chunk_size, top, chunk_size}};
    for_each_chunk(slab, [&](ChunkPos pos) {
      const PaletteCube* cube = cubes[{pos.x, pos.y, pos.z}];
      const Box part = slab & box_of(pos);
      (cube != nullptr ? *cube : stand_in)
          .read(part - origin_of(pos), out.subspan(PaddedChunk::index(part.min)),
                PaddedChunk::strides, simd);
    });
  }
}

// The lowest or the highest layer in which a part of a cube has a block that passes a test.
template <class Test>
std::optional<int> find_layer(const Chunk* chunk, const Box& part, Face from, Test test,
                              Simd simd) {
  const Chunk nothing;
  const Chunk& cube = chunk != nullptr ? *chunk : nothing;
  if (part.empty() || std::ranges::none_of(cube.palette(), test)) {
    return std::nullopt;
  }
  const std::uint32_t columns = (~0U >> (chunk_size - 1 - part.max.x)) & (~0U << part.min.x);
  RowMasks rows;
  for (int step = 0; step <= part.max.y - part.min.y; ++step) {
    const int y = from == Face::up ? part.max.y - step : part.min.y + step;
    if (step % slab_layers == 0) {
      const int low = from == Face::up ? y - slab_layers + 1 : y;
      cube.match(part & Box{{0, low, 0}, {chunk_size, low + slab_layers - 1, chunk_size}}, test,
                 rows, simd);
    }
    std::uint32_t any = 0;
    for (int z = part.min.z; z <= part.max.z; ++z) {
      any |= rows[z + chunk_size * y];
    }
    if ((any & columns) != 0) {
      return y;
    }
  }
  return std::nullopt;
}

// From the highest that has anything to draw, down to the lowest that anything open touches.
FacedLayers find_faced_layers(const BlockTable& blocks, const Neighbourhood& chunks, Simd simd) {
  constexpr int last = chunk_size - 1;
  const auto is_drawn = [first = blocks.first_visible()](BlockId block) { return block >= first; };
  const auto is_open = [first = blocks.first_opaque()](BlockId block) { return block < first; };
  const int high = find_layer(chunks[{}], whole_chunk, Face::up, is_drawn, simd).value_or(-1);
  if (high < 0 ||
      find_layer(chunks[{0, -1, 0}], {{0, last, 0}, whole_chunk.max}, Face::down, is_open, simd)) {
    return {0, high};
  }
  int low = std::max(
      find_layer(chunks[{}], whole_chunk, Face::down, is_open, simd).value_or(chunk_size) - 1, 0);
  for (const Face side : side_faces) {
    Box border{{}, {last, low - 1, last}};
    border.min[axis_of(side)] = border.max[axis_of(side)] = is_positive(side) ? 0 : last;
    low = find_layer(chunks[normal_of(side)], border, Face::down, is_open, simd).value_or(low);
  }
  return {low, high};
}

}  // namespace

void gather(const BlockTable& blocks, const Neighbourhood& chunks, const Neighbourhood& light,
            Border border, PaddedChunk& out, Simd simd) {
  gather_cubes(chunks, border == Border::open ? air : blocks.first_opaque(), {}, out.blocks, simd);
  gather_cubes(light, open_sky.packed(), {}, out.light, simd);
}

FacedLayers gather_faced(const BlockTable& blocks, const Neighbourhood& chunks,
                         const Neighbourhood& light, PaddedChunk& out, Simd simd) {
  const FacedLayers layers = find_faced_layers(blocks, chunks, simd);
  if (!layers.empty()) {
    gather_cubes(chunks, air, layers, out.blocks, simd);
    gather_cubes(light, open_sky.packed(), layers, out.light, simd);
  }
  return layers;
}

void mesh_packed_chunk(const BlockTable& blocks, const Neighbourhood& chunks,
                       const Neighbourhood& light, ChunkMesh& out, Simd simd) {
  auto& padded = scratch<PaddedChunk>();
  mesh_layers(blocks, padded, gather_faced(blocks, chunks, light, padded, simd), out, simd);
}

ChunkMesh mesh_chunk(const BlockQuery& world, ChunkPos pos, const LightMap& light) {
  Neighbourhood chunks;
  Neighbourhood fields;
  for_each_cell(Neighbourhood::offsets, [&](BlockPos by) {
    const ChunkPos other{pos.x + by.x, pos.y + by.y, pos.z + by.z};
    const auto field = light.find(other);
    chunks[by] = world.chunk_at(other);
    fields[by] = field == light.end() ? nullptr : &field->second;
  });
  ChunkMesh mesh;
  mesh_packed_chunk(world.blocks(), chunks, fields, mesh);
  return mesh;
}

}  // namespace terrapin
