#include "world/view/near_view.hpp"

#include <algorithm>
#include <utility>

#include "world/view/sight.hpp"

namespace terrapin::streaming {
namespace {

// This near, chunks are meshed whether or not they can be seen: one step or one dig may show them.
constexpr int close_chunks = 1;
constexpr std::size_t close_columns = 9;

// Where sight passes from a column to one without the mark.
LayerMask exit_layers(const Column& column, std::uint64_t mark) {
  LayerMask out = 0;
  for (const Face side : side_faces) {
    const Column* beyond = column.around[Column::index(normal_of(side).x, normal_of(side).z)];
    if (beyond == nullptr || beyond->drawn_in != mark) {
      for_each_layer(column.sighted, [&](int layer) {
        out |= column.exits[layer].faces[index_of(side)] != 0 ? layer_bit(layer) : 0;
      });
    }
  }
  return out;
}

}  // namespace

void NearView::aim(const Detail& detail, bool cull_hidden) {
  const bool resized = !detail.same_ranges(detail_);
  const bool moved = resized || detail.eye() != detail_.eye();
  columns_stale_ |= moved;
  sight_stale_ |= moved;
  trim_due_ |= resized || column_of(detail.eye()) != column_of(detail_.eye());
  detail_ = detail;
  cull_hidden_ = cull_hidden;
  if (!resized) {
    return;
  }

  const int reach = detail.reach_columns();
  offsets_.clear();
  for_each_cell({{-reach, 0, -reach}, {reach, 0, reach}}, [&](BlockPos offset) {
    offsets_.push_back({offset.x, offset.z});
  });
  std::ranges::stable_sort(offsets_, {}, [](ColumnPos p) { return p.x * p.x + p.z * p.z; });
  columns_.reserve(offsets_.size());
  world_.reserve(detail);
}

void NearView::refresh() {
  if (std::exchange(columns_stale_, false)) {
    const ColumnPos eye = column_of(detail_.eye());
    columns_.clear();
    for (const ColumnPos offset : offsets_) {
      const ColumnPos pos{eye.x + offset.x, eye.z + offset.z};
      if (Column* column = detail_.is_near(pos) ? world_.obtain(pos) : nullptr) {
        columns_.push_back(column);
      }
    }
  }
  sight_stale_ |= std::exchange(world_.sighted_by, this) != this;
  if (std::exchange(sight_stale_, false)) {
    trace_sight(world_, detail_.eye(), columns_);
  }
}

LayerMask NearView::wanted_layers(const Column& column) const {
  const Extent& extent = world_.extent;
  LayerMask layers = extent.layers(cull_hidden_ ? column.surface_floor : 0) | column.sighted;
  const ChunkPos eye = chunk_of(detail_.eye());
  if (std::max(std::abs(column.pos.x - eye.x), std::abs(column.pos.z - eye.z)) <= close_chunks) {
    layers |=
        extent.layers(extent.layer_of(eye) - close_chunks, extent.layer_of(eye) + close_chunks);
  }
  return layers;
}

// What is on show comes before what is not yet. New light tells which meshes it changed.
void NearView::follow_edits(Column& column) {
  const LayerMask shown = column.mesh.built & wanted_layers(column);
  const LayerMask lit = world_.extent.grown(shown);
  for (Column* other : column.around) {
    if (other != nullptr && (other->light.stale & lit) != 0) {
      pipeline_.ensure_light(*other, other->light.stale, Urgency::urgent);
    }
  }
  pipeline_.ensure_mesh(column, shown, Urgency::urgent);
}

bool NearView::ensure(Column& column) {
  if (!pipeline_.ensure_surface(column, Urgency::normal)) {
    return false;
  }
  const LayerMask layers = wanted_layers(column);
  return queue_.has_room(Urgency::normal) ? pipeline_.ensure_mesh(column, layers, Urgency::normal)
                                          : (layers & ~column.mesh.current()) == 0;
}

void NearView::schedule_closest() {
  if (std::exchange(trim_due_, false)) {
    world_.trim();
  }
  refresh();
  for (Column* column : columns_) {
    if (column->mesh.built != 0) {
      follow_edits(*column);
    }
  }
  for (Column* column : std::span(columns_).first(std::min(close_columns, columns_.size()))) {
    ensure(*column);
  }
}

int NearView::schedule_all() {
  refresh();
  int pending = 0;
  for (Column* column : columns_) {
    pending += ensure(*column) ? 0 : 1;
  }
  return pending;
}

std::optional<int> NearView::add_to(const DrawItems& items, std::uint64_t mark, DrawList& list) {
  refresh();
  const Extent& extent = world_.extent;
  const Column* own = world_.find(column_of(detail_.eye()));
  const bool is_unbounded = !cull_hidden_ || own == nullptr || own->drawn_in != mark ||
                            !extent.limits().contains(detail_.eye());
  LayerMask exits = is_unbounded ? extent.layers(0) : 0;
  for (const Column* column : columns_) {
    if (column->drawn_in != mark) {
      continue;
    }
    exits |= exit_layers(*column, mark);
    const LayerMask shown = column->has_quads & (cull_hidden_ ? column->sighted : ~LayerMask{0});
    list.out_of_sight += std::popcount(column->has_quads & ~shown);
    const auto cells_of = [&](int layer) { return box_of(extent.chunk(column->pos, layer)); };
    const auto add = [&](int layer) {
      const MeshedChunk& chunk = *column->slots[layer].meshed;
      items.add({chunk.mesh.handle, cells_of(layer).min, 0, all_facings, chunk.groups},
                cells_of(layer));
    };
    // These are meshed with culling or without, so it changes no shadow.
    const LayerMask casting =
        column->has_quads & (extent.layers(column->surface_floor) | column->sighted);
    for_each_layer(items.wants_casters() ? casting : 0, [&](int layer) {
      const MeshedChunk& chunk = *column->slots[layer].meshed;
      items.add_caster({chunk.mesh.handle, &chunk.groups, cells_of(layer).min, 0, cells_of(layer)});
    });
    // Nearest first within the column too.
    const LayerMask above = shown & extent.layers(extent.layer_at(detail_.eye().y));
    for_each_layer(above, add);
    for (LayerMask below = shown & ~above; below != 0; below &= ~std::bit_floor(below)) {
      add(63 - std::countl_zero(below));
    }
  }
  return exits == 0 ? std::nullopt : std::optional(extent.bottom_y(std::countr_zero(exits)));
}

}  // namespace terrapin::streaming
