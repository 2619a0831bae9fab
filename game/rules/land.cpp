#include "rules/land.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace terrapin::game {

Result<int> find_surface(const World& world, const LoadLand& load, const Content& content, int x,
                         int z, bool under_roof) {
  const Box limits = world.limits();
  BlockCursor cursor(world);
  for (BlockPos p{x, limits.max.y, z}; p.y >= limits.min.y; --p.y) {
    if (cursor.at(p).presence != Presence::loaded) {
      // Straight down to the generated ground, once it is known where that is.
      const GroundMap* map = world.ground_at(column_of(p));
      const BlockPos deep{x,
                          map != nullptr ? std::clamp<int>(map->height[local_of({x, 0, z}).index()],
                                                           limits.min.y, p.y)
                                         : p.y,
                          z};
      if (Result<> loaded = load({deep, deep}); !loaded) {
        return fail(loaded.error());
      }
    }
    const bool is_ground = content.is_ground[cursor.at(p).block];
    under_roof = under_roof && is_ground &&
                 p.y > world.ground_at(column_of(p))->height[local_of({x, 0, z}).index()];
    if (is_ground && !under_roof) {
      return p.y;
    }
  }
  return fail(fmt::format("there is no ground at x {}, z {}", x, z));
}

bool is_crowded(const World& world, const Box& wanted) {
  constexpr std::int64_t most_chunks_kept = 40'000;
  return world.chunk_at(chunk_of(wanted.min)) == nullptr && world.stats().chunks > most_chunks_kept;
}

std::string_view biome_at(const World& world, BlockPos pos) {
  const GroundMap* map = world.ground_at(column_of(pos));
  return map != nullptr
             ? world.generator().biome_name(map->biome[local_of({pos.x, 0, pos.z}).index()])
             : "";
}

}  // namespace terrapin::game
