#include "terrapin/light/light.hpp"

#include "light/relight.hpp"

namespace terrapin {

LightMap find_light(const BlockQuery& world, const Box& box) {
  const Box wanted = box & world.limits();
  const Chunk empty;
  const auto chunk_at = [&](ChunkPos pos) {
    const Chunk* chunk = world.chunk_at(pos);
    return chunk != nullptr ? chunk : &empty;
  };
  std::map<ColumnPos, SkyHeights> skies;
  const auto sky_over = [&](ColumnPos column) {
    const auto [sky, is_new] = skies.try_emplace(column);
    if (is_new) {
      const int lowest = chunk_of(wanted.min).y - 1;
      std::vector<const Chunk*> stack;
      for (int y = lowest; y <= chunk_of(world.limits().max).y; ++y) {
        stack.push_back(chunk_at({column.x, y, column.z}));
      }
      sky->second = find_sky_heights(world.blocks(), stack, lowest * chunk_size);
    }
    return &sky->second;
  };
  LightMap light;
  for_each_chunk(wanted, [&](ChunkPos pos) {
    if (world.chunk_at(pos) == nullptr) {
      return;
    }
    LightScene scene{origin_of(pos).y};
    for_each_cell(Neighbourhood::offsets, [&](BlockPos by) {
      scene.chunks[by] = chunk_at({pos.x + by.x, pos.y + by.y, pos.z + by.z});
      scene.sky[Neighbourhood::slot(by) % 9] = sky_over({pos.x + by.x, pos.z + by.z});
    });
    update_light(world.blocks(), scene, whole_chunk,
                 light.try_emplace(pos, open_sky.packed()).first->second);
  });
  return light;
}

}  // namespace terrapin
