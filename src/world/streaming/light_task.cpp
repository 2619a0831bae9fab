#include <utility>

#include "world/streaming/column_tasks.hpp"

namespace terrapin::streaming {

void LightTask::prepare(Column& column, LayerMask layers) {
  stamp_ = {column.pos, column.incarnation};
  mask_ = layers;
  world_.has_light = true;
  blocks_.take(column, world_.extent.grown(layers), &Slot::blocks);
  for (int i = 0; i < 9; ++i) {
    sky_[i] = column.around[i] != nullptr ? column.around[i]->sky : nullptr;
  }
  for_each_layer(layers, [&](int layer) {
    Slot& slot = column.slots[layer];
    const Box stale = std::exchange(slot.stale_light, {});
    layers_[layer] = {slot.light, slot.light ? stale : whole_chunk};
  });
  column.light.start(layers);
}

Result<> LightTask::work() {
  LightScene scene;
  std::ranges::transform(sky_, scene.sky.begin(),
                         [](const auto& heights) { return heights.get(); });
  for_each_layer(mask_, [&](int index) {
    Layer& layer = layers_[index];
    scene.bottom_y = world_.extent.bottom_y(index);
    scene.chunks = blocks_.around(index);
    LightField light = layer.light ? *layer.light : LightField(open_sky.packed());
    layer.changed =
        update_light(*world_.config.blocks, scene, layer.part, light, world_.config.simd);
    if (!layer.light || !layer.changed.empty()) {
      layer.light = std::make_shared<const LightField>(std::move(light));
    }
  });
  return {};
}

void LightTask::finish(bool succeeded) {
  Column* column = world_.find(stamp_);
  for_each_layer(mask_, [&](int index) {
    Layer layer = std::move(layers_[index]);
    const BlockPos corner = origin_of(world_.extent.chunk(stamp_.pos, index));
    if (column == nullptr) {
      return;
    }
    Slot& slot = column->slots[index];
    if (!succeeded) {
      slot.stale_light = slot.stale_light | layer.part;
    } else if (std::exchange(slot.light, std::move(layer.light))) {  // no mesh precedes first light
      world_.invalidate_meshes(layer.changed + corner);
    }
  });
  if (column != nullptr) {
    succeeded ? column->light.finish() : column->light.abandon();
  }
  blocks_.release();
  sky_ = {};
}

}  // namespace terrapin::streaming
