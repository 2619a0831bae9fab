#include "world/residency.hpp"

#include <cassert>

namespace terrapin::streaming {

Residency::Residency(WorldConfig world_config)
    : config(std::move(world_config)), extent(config.generator->limits()) {
  assert(extent.layer_count() > 0 && extent.layer_count() <= max_layers);
}

void Residency::furnish(Column& column) const {
  column.slots.resize(extent.layer_count());
  column.exits.resize(extent.layer_count());
}

void Residency::reserve(std::size_t columns) {
  columns_.reserve(columns, [this](Column& column) { furnish(column); });
}

Column* Residency::find(const Stamp& stamp) {
  Column* column = find(stamp.pos);
  return column != nullptr && column->incarnation == stamp.incarnation ? column : nullptr;
}

Column* Residency::obtain(ColumnPos pos) {
  if (Column* known = find(pos); known != nullptr || !extent.contains(pos)) {
    return known;
  }
  Column& column = columns_.add(pos);
  furnish(column);
  column.pos = pos;
  column.incarnation = ++incarnations_;
  for (int i = 0; i < 9; ++i) {
    column.around[i] = find(ColumnPos{pos.x + i % 3 - 1, pos.z + i / 3 - 1});
    if (column.around[i] != nullptr) {
      column.around[i]->around[8 - i] = &column;
    }
  }
  return &column;
}

void Residency::vacate(Column& column) {
  drop_meshes(column);
  for (int i = 0; i < 9; ++i) {
    if (column.around[i] != nullptr) {
      column.around[i]->around[8 - i] = nullptr;
    }
  }
  for (int layer = column.floor; layer < extent.layer_count(); ++layer) {
    column.slots[layer] = {};
    --chunk_count;
    if (config.processes) {
      config.processes->forget(extent.chunk(column.pos, layer));
    }
  }
  static_cast<ColumnState&>(column) = {};
}

const Slot* Residency::slot(ChunkPos pos) const {
  const Column* column = find(column_of(pos));
  const int layer = extent.layer_of(pos);
  return column != nullptr && layer >= column->floor && layer < extent.layer_count()
             ? &column->slots[layer]
             : nullptr;
}

std::string_view Residency::entity_at(BlockPos pos) const {
  const Slot* holder = slot(chunk_of(pos));
  if (holder == nullptr || !holder->entities) {
    return {};
  }
  const auto found = holder->entities->find(local_of(pos).index());
  return found != holder->entities->end() ? found->second : std::string_view();
}

void Residency::drop_mesh(Column& column, int layer) {
  if (auto& meshed = column.slots[layer].meshed) {
    meshes.remove(meshed->mesh);
    meshed.reset();
  }
  column.has_quads &= ~layer_bit(layer);
  column.clear &= ~layer_bit(layer);
}

void Residency::drop_meshes(Column& column) {
  for_each_layer(column.mesh.built, [&](int layer) { drop_mesh(column, layer); });
  column.mesh.built = 0;
  column.mesh.stale &= column.mesh.running;
}

Box Residency::resurvey_sky(Column& column, std::shared_ptr<SkyHeights> memory) const {
  std::array<const Chunk*, max_layers> stack{};
  for (int layer = column.floor; layer < extent.layer_count(); ++layer) {
    stack[layer] = column.slots[layer].blocks.get();
  }
  const SkyHeights& heights = *memory = find_sky_heights(
      *config.blocks, std::span(stack).first(extent.layer_count()).subspan(column.floor),
      extent.bottom_y(column.floor), config.simd);
  Box changed;
  for (int i = 0; i < chunk_area; ++i) {
    if (const auto [low, high] = std::minmax(heights[i], (*column.sky)[i]); low != high) {
      const int x = column.pos.x * chunk_size + i % chunk_size;
      const int z = column.pos.z * chunk_size + i / chunk_size;
      changed = changed | Box{{x, low + 1, z}, {x, high, z}};
    }
  }
  if (!changed.empty()) {
    column.sky = std::move(memory);
  }
  return changed;
}

void Residency::invalidate_light(const Box& changed) {
  const Box reached = changed.grown(light_reach);
  for_each_chunk(reached & extent.limits(), [&](ChunkPos pos) {
    const Box part = reached & box_of(pos);
    const int layer = extent.layer_of(pos);
    Column* column = find(column_of(pos));
    if (column != nullptr && has_layer(column->light.built | column->light.running, layer)) {
      column->light.invalidate(layer_bit(layer));
      column->slots[layer].stale_light = column->slots[layer].stale_light | (part - origin_of(pos));
    } else {
      invalidate_meshes(part);  // no light is kept to compare with, so suppose that it changed
    }
  });
}

void Residency::invalidate_meshes(const Box& changed) {
  for_each_chunk(changed.grown(1) & extent.limits(), [&](ChunkPos pos) {
    if (Column* column = find(column_of(pos))) {
      column->mesh.invalidate(layer_bit(extent.layer_of(pos)));
    }
  });
}

}  // namespace terrapin::streaming
