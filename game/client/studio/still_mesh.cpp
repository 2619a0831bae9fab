#include "client/studio/still_mesh.hpp"

#include <map>

#include "terrapin/light/light.hpp"
#include "terrapin/mesh/mesher.hpp"

namespace terrapin::game {
namespace {

constexpr int most_height = 32000;  // sky heights have 16 bits

using Cubes = std::map<ChunkPos, PaletteCube>;

Neighbourhood around(const Cubes& cubes, ChunkPos middle, const PaletteCube* absent) {
  Neighbourhood found;
  for_each_cell(Neighbourhood::offsets, [&](BlockPos by) {
    const auto cube = cubes.find({middle.x + by.x, middle.y + by.y, middle.z + by.z});
    found[by] = cube == cubes.end() ? absent : &cube->second;
  });
  return found;
}

Cubes find_light(const BlockTable& blocks, const Cubes& chunks, const Box& part) {
  const Chunk empty;
  SkyHeights open{};
  open.fill(-2 * chunk_size);
  std::map<ColumnPos, std::vector<const Chunk*>> stacks;
  for (const auto& [pos, chunk] : chunks) {
    stacks[column_of(pos)].push_back(&chunk);
  }
  std::map<ColumnPos, SkyHeights> skies;
  for (const auto& [column, stack] : stacks) {
    skies[column] = find_sky_heights(blocks, stack, origin_of(chunk_of(part.min)).y);
  }
  Cubes light;
  for (const auto& [pos, chunk] : chunks) {
    LightScene scene{origin_of(pos).y, around(chunks, pos, &empty)};
    for (int i = 0; i < 9; ++i) {
      const auto sky = skies.find({pos.x + i % 3 - 1, pos.z + i / 3 - 1});
      scene.sky[i] = sky == skies.end() ? &open : &sky->second;
    }
    update_light(blocks, scene, whole_chunk,
                 light.try_emplace(pos, open_sky.packed()).first->second);
  }
  return light;
}

}  // namespace

void StillMesh::clear() {
  for (const DrawItem& item : items) {
    sink_->remove(item.mesh);
  }
  items.clear();
  casters.clear();
}

Result<> StillMesh::build(const BlockTable& blocks, const Volume& volume, const Box& part) {
  clear();
  if (volume.size.y > most_height) {
    return fail("it is too tall to be shown; the limit is 32000 cells");
  }
  Cubes chunks;
  const auto cells = std::make_unique<DenseCells>();
  for_each_chunk(part, [&](ChunkPos pos) {
    cells->fill(air);
    for_each_cell(box_of(pos) & part,
                  [&](BlockPos p) { (*cells)[local_of(p).index()] = volume[p]; });
    chunks.emplace(pos, *cells);
  });
  const Cubes light = find_light(blocks, chunks, part);
  const auto padded = std::make_unique<PaddedChunk>();
  ChunkMesh mesh;
  for (const auto& [pos, chunk] : chunks) {
    gather(blocks, around(chunks, pos, nullptr), around(light, pos, nullptr), Border::open,
           *padded);
    mesh_chunk(blocks, *padded, mesh);
    if (mesh.quads.empty()) {
      continue;
    }
    const std::optional<MeshHandle> handle = sink_->add(std::as_bytes(std::span(mesh.quads)));
    if (!handle) {
      clear();
      return fail("there is too little GPU memory to show it");
    }
    items.push_back({*handle, origin_of(pos), 0, (1 << face_count) - 1, mesh.groups});
  }
  for (const DrawItem& item : items) {
    casters.push_back({item.mesh, &item.groups, item.origin, 0, whole_chunk + item.origin});
  }
  return {};
}

}  // namespace terrapin::game
