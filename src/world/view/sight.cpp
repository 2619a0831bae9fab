#include "world/view/sight.hpp"

#include <algorithm>

namespace terrapin::streaming {
namespace {

constexpr Footprint whole_face = ~Footprint{0};

// What is not meshed yet is taken to be open down to the ground and closed below it. So the land
// behind it is drawn meanwhile, and caves are meshed only as sight finds its way into them.
Opening pass_through(const Column& column, int layer, const Opening& entries) {
  if (has_layer(column.clear, layer)) {
    return Opening::everywhere();
  }
  if (has_layer(column.mesh.built, layer)) {
    return look_through(column.slots[layer].meshed->openings, entries);
  }
  Opening guess = layer < column.surface_floor ? Opening{} : Opening::everywhere();
  guess.faces[index_of(Face::down)] = layer > column.surface_floor ? whole_face : 0;
  return guess;
}

// The side of a column that looks towards the eye along one axis.
class Inlet {
 public:
  Inlet(const Column& column, int axis, int offset)
      : column_(column), outward_(face_along(axis, offset > 0)), used_(offset != 0) {
    const BlockPos back = normal_of(opposite(outward_));
    before_ = column.around[Column::index(back.x, back.z)];
  }

  void admit(int layer, Opening& entries) const {
    if (!used_) {
      return;
    }
    Footprint& entry = entries.faces[index_of(opposite(outward_))];
    if (before_ != nullptr && before_->resident()) {
      entry = before_->exits[layer].faces[index_of(outward_)];
    } else if (layer >= column_.surface_floor) {
      entry = whole_face;
    }
  }

 private:
  const Column& column_;
  const Column* before_ = nullptr;
  Face outward_;
  bool used_;
};

void trace_column(const Extent& extent, ChunkPos eye, const Opening& around_eye, int top,
                  Column& column) {
  const Inlet along_x(column, 0, column.pos.x - eye.x);
  const Inlet along_z(column, 2, column.pos.z - eye.z);
  const int eye_layer = extent.layer_of(eye);

  column.sighted = 0;

  const auto visit = [&](int layer) {
    Opening entries;
    along_x.admit(layer, entries);
    along_z.admit(layer, entries);
    if (layer > eye_layer) {
      entries.faces[index_of(Face::down)] =
          layer == 0 ? whole_face : column.exits[layer - 1].faces[index_of(Face::up)];
    } else if (layer < eye_layer) {
      entries.faces[index_of(Face::up)] =
          layer == top ? whole_face : column.exits[layer + 1].faces[index_of(Face::down)];
    }
    const bool holds_eye = layer == eye_layer && column.pos == column_of(eye);
    if (holds_eye || entries != Opening{}) {
      column.sighted |= layer_bit(layer);
      column.exits[layer] = holds_eye ? around_eye : pass_through(column, layer, entries);
    } else {
      column.exits[layer] = {};
    }
  };
  for (int layer = std::max(eye_layer, 0); layer <= top; ++layer) {
    visit(layer);
  }
  for (int layer = std::min(eye_layer - 1, top); layer >= 0; --layer) {
    visit(layer);
  }
}

}  // namespace

void trace_sight(const Residency& world, BlockPos eye, std::span<Column* const> columns) {
  const Slot* slot = world.slot(chunk_of(eye));
  const Opening around_eye = slot == nullptr ? Opening::everywhere()
                                             : opening_at(*world.config.blocks, *slot->blocks,
                                                          local_of(eye), world.config.simd);
  // Sight that gets into the first layer of nothing but sky gets everywhere from there.
  int highest = world.extent.layer_at(eye.y);
  for (const Column* column : columns) {
    highest = std::max({highest, column->surface_floor,
                        63 - std::countl_zero(column->mesh.built & ~column->clear)});
  }
  const int top = std::min(highest + 1, world.extent.layer_count() - 1);
  for (Column* column : columns) {
    if (column->resident()) {
      trace_column(world.extent, chunk_of(eye), around_eye, top, *column);
    }
  }
}

}  // namespace terrapin::streaming
