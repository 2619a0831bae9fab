#include "world/streaming/column_tasks.hpp"

namespace terrapin::streaming {

void MeshTask::prepare(Column& column, LayerMask layers) {
  stamp_ = {column.pos, column.incarnation};
  mask_ = layers;
  blocks_.take(column, world_.extent.grown(layers), &Slot::blocks);
  light_.take(column, world_.extent.grown(layers), &Slot::light);
  column.mesh.start(layers);
}

Result<> MeshTask::work() {
  const BlockTable& blocks = *world_.config.blocks;
  const Simd simd = world_.config.simd;
  for_each_layer(mask_, [&](int layer) {
    const Neighbourhood chunks = blocks_.around(layer);
    const Chunk& chunk = *chunks[{0, 0, 0}];
    if (std::ranges::max(chunk.palette()) < blocks.first_visible()) {
      return;
    }
    ChunkMesh mesh;
    mesh_packed_chunk(blocks, chunks, light_.around(layer), mesh, simd);
    layers_[layer] = {std::move(mesh.quads),
                      std::make_unique<MeshedChunk>(MeshedChunk{
                          .groups = mesh.groups, .openings = find_openings(blocks, chunk, simd)})};
  });
  return {};
}

// The old mesh goes only once the new one is in the sink.
void MeshTask::install(Column& column, int layer) {
  Layer& made = layers_[layer];
  const std::optional<HeldMesh> held =
      world_.meshes.add<Quad>(made.quads, origin_of(world_.extent.chunk(column.pos, layer)), 0);
  if (!held) {
    column.mesh.stale |= layer_bit(layer) & column.mesh.built;
    column.mesh.running &= ~layer_bit(layer);
    return;
  }
  world_.drop_mesh(column, layer);
  column.has_quads |= held->quads > 0 ? layer_bit(layer) : 0;
  if (made.meshed) {
    made.meshed->mesh = *held;
    column.slots[layer].meshed = std::move(made.meshed);
  } else {
    column.clear |= layer_bit(layer);
  }
}

void MeshTask::finish(bool succeeded) {
  if (Column* column = world_.find(stamp_); column != nullptr && succeeded) {
    for_each_layer(mask_, [&](int layer) { install(*column, layer); });
    column->mesh.finish();
  } else if (column != nullptr) {
    column->mesh.abandon();
  }
  for_each_layer(mask_, [&](int layer) { layers_[layer] = {}; });
  blocks_.release();
  light_.release();
}

}  // namespace terrapin::streaming
