#include <algorithm>

#include "base/scratch.hpp"
#include "terrapin/mesh/mesher.hpp"

namespace terrapin {
namespace {

void gather_cubes(const Neighbourhood& cubes, std::uint16_t absent, std::span<std::uint16_t> out,
                  Simd simd) {
  const PaletteCube stand_in(absent);
  constexpr Box padded = whole_chunk.grown(1);
  for_each_chunk(padded, [&](ChunkPos pos) {
    const PaletteCube* cube = cubes[{pos.x, pos.y, pos.z}];
    const Box part = padded & box_of(pos);
    (cube != nullptr ? *cube : stand_in)
        .read(part - origin_of(pos), out.subspan(PaddedChunk::index(part.min)),
              PaddedChunk::strides, simd);
  });
}

}  // namespace

void gather(const BlockTable& blocks, const Neighbourhood& chunks, const Neighbourhood& light,
            Border border, PaddedChunk& out, Simd simd) {
  gather_cubes(chunks, border == Border::open ? air : blocks.first_opaque(), out.blocks, simd);
  gather_cubes(light, open_sky.packed(), out.light, simd);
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
  auto& padded = scratch<PaddedChunk>();
  gather(world.blocks(), chunks, fields, Border::open, padded);
  ChunkMesh mesh;
  mesh_chunk(world.blocks(), padded, mesh);
  return mesh;
}

}  // namespace terrapin
