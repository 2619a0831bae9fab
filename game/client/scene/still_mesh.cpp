#include "client/scene/still_mesh.hpp"

#include "terrapin/light/light.hpp"
#include "terrapin/mesh/mesher.hpp"
#include "terrapin/voxel/chunk_map.hpp"

namespace terrapin::game {

void StillMesh::clear() {
  for (const DrawItem& item : items) {
    sink_->remove(item.mesh);
  }
  items.clear();
  casters.clear();
}

Result<> StillMesh::build(const BlockTable& blocks, const Volume& volume, const Box& part) {
  clear();
  if (volume.size.y > most_y) {
    return fail("it is too tall to be shown; the limit is 16384 cells");
  }
  ChunkMap cells(blocks, part);
  cells.write(part.min, volume.cut(part));
  const LightMap light = find_light(cells, part);
  for (const auto& [pos, chunk] : cells.chunks) {
    const ChunkMesh mesh = mesh_chunk(cells, pos, light);
    if (mesh.quads.empty()) {
      continue;
    }
    const std::optional<MeshHandle> handle = sink_->add(PackedMesh::of(mesh, pos));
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
