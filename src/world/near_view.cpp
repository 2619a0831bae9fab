#include "world/near_view.hpp"

#include <algorithm>
#include <cmath>

#include "world/draw_items.hpp"
#include "world/sight.hpp"

namespace terrapin::streaming {
namespace {

// Meshes need light one column further out, and that needs blocks one further. One more keeps a
// viewer who paces over a border from loading the same columns again and again.
constexpr int block_slack_columns = 3;
constexpr int mesh_slack_columns = 1;

// This near, chunks are meshed whether or not they can be seen: one step or one dig may show them.
constexpr int close_chunks = 1;

}  // namespace

// Measured between the columns' nearest edges, so that it holds wherever the eye is in its own.
bool NearView::in_range(ColumnPos pos, int slack_columns) const {
  const auto gap = [&](int a, int b) {
    return std::max(std::abs(a - b) - 1 - slack_columns, 0) * double{chunk_size};
  };
  const double x = gap(pos.x, column_of(eye_).x);
  const double z = gap(pos.z, column_of(eye_).z);
  return x * x + z * z < viewer_.view_metres * viewer_.view_metres;
}

void NearView::aim(const Viewer& viewer) {
  const BlockPos eye = cell_of(viewer.camera.position);
  const bool resized = viewer.view_metres != viewer_.view_metres;
  const bool moved = resized || column_of(eye) != column_of(eye_);
  columns_stale_ |= moved;
  trim_due_ |= moved;
  sight_stale_ |= moved || eye != eye_;
  viewer_ = viewer;
  eye_ = eye;
  if (!resized) {
    return;
  }

  const int reach = static_cast<int>(viewer.view_metres) / chunk_size + 1 + block_slack_columns;
  std::size_t kept = 0;
  offsets_.clear();
  for_each_cell({{-reach, 0, -reach}, {reach, 0, reach}}, [&](BlockPos offset) {
    const ColumnPos pos{column_of(eye).x + offset.x, column_of(eye).z + offset.z};
    kept += in_range(pos, block_slack_columns) ? 1 : 0;
    if (in_range(pos, 0)) {
      offsets_.push_back({offset.x, offset.z});
    }
  });
  std::ranges::stable_sort(offsets_, {}, [](ColumnPos p) { return p.x * p.x + p.z * p.z; });
  columns_.resize(offsets_.size());
  world_.reserve(kept);
}

void NearView::trim() {
  world_.evict_if([&](Column& column) {
    if (!in_range(column.pos, mesh_slack_columns)) {
      world_.drop_meshes(column);
    }
    return !in_range(column.pos, block_slack_columns);
  });
  trim_due_ = false;
}

void NearView::refresh() {
  if (std::exchange(columns_stale_, false)) {
    std::ranges::transform(offsets_, columns_.begin(), [&](ColumnPos offset) {
      return world_.obtain({column_of(eye_).x + offset.x, column_of(eye_).z + offset.z});
    });
  }
  if (std::exchange(sight_stale_, false)) {
    trace_sight(world_, eye_, columns_);
  }
}

LayerMask NearView::wanted_layers(const Column& column) const {
  const Extent& extent = world_.extent;
  LayerMask layers = extent.layers(viewer_.cull_hidden ? column.surface_floor : 0) | column.sighted;
  const ChunkPos eye = chunk_of(eye_);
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

int NearView::schedule() {
  if (trim_due_) {
    trim();
  }
  refresh();
  for (Column* column : columns_) {
    if (column != nullptr && column->mesh.built != 0) {
      follow_edits(*column);
    }
  }
  int pending = 0;
  for (Column* column : columns_) {
    if (column == nullptr) {
      continue;
    }
    const bool can_start = queue_.has_room(Urgency::normal);
    if (!pipeline_.ensure_surface(*column, Urgency::normal)) {
      ++pending;
    } else if (const LayerMask layers = wanted_layers(*column);
               (layers & ~column->mesh.current()) != 0) {
      ++pending;
      if (can_start) {
        pipeline_.ensure_mesh(*column, layers, Urgency::normal);
      }
    }
  }
  return pending;
}

void NearView::add_to(DrawList& list) {
  refresh();
  const DrawItems items(viewer_, list);
  for (const Column* column : columns_) {
    if (column == nullptr) {
      continue;
    }
    const LayerMask shown =
        column->has_quads & (viewer_.cull_hidden ? column->sighted : ~LayerMask{0});
    list.out_of_sight += std::popcount(column->has_quads & ~shown);
    const auto add = [&](int layer) {
      const MeshedChunk& chunk = *column->slots[layer].meshed;
      items.add(chunk.mesh.handle, chunk.groups, box_of(world_.extent.chunk(column->pos, layer)));
    };
    // Nearest first within the column too.
    const LayerMask above = shown & world_.extent.layers(world_.extent.layer_at(eye_.y));
    for_each_layer(above, add);
    for (LayerMask below = shown & ~above; below != 0; below &= ~std::bit_floor(below)) {
      add(63 - std::countl_zero(below));
    }
  }
}

}  // namespace terrapin::streaming
