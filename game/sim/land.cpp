#include "sim/land.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <optional>

namespace terrapin::game {
namespace {

constexpr int clearing_radius = 3;
constexpr int clearing_height = 16;
constexpr int most_spawn_rings = 64;

bool is_clearing(const World& world, const Content& content, BlockPos ground) {
  BlockCursor cursor(world);
  bool clear = content.is_ground[cursor.at(ground).block];
  const BlockPos margin{clearing_radius, 0, clearing_radius};
  for_each_cell({ground - margin, ground + margin}, [&](BlockPos p) {
    clear = clear && content.is_ground[cursor.at(p - BlockPos{0, 1, 0}).block] &&
            (p != ground || cursor.at(p + BlockPos{0, 1, 0}).block == air);
    for (int up = 2; clear && up <= clearing_height; ++up) {
      clear = cursor.at(p + BlockPos{0, up, 0}).block == air;
    }
  });
  return clear;
}

Result<std::optional<BlockPos>> find_clearing(World& world, const Content& content,
                                              ColumnPos column) {
  const GroundMap map = world.generator().ground(column);
  for (int spot = 0; spot < 16; ++spot) {
    const LocalPos local{spot % 4 * 8, 0, spot / 4 * 8};
    const BlockPos ground =
        origin_of({column.x, 0, column.z}) + BlockPos{local.x, map.height[local.index()], local.z};
    const std::string_view biome = world.generator().biome_name(map.biome[local.index()]);
    if (biome != "plains" && biome != "forest" && biome != "taiga") {
      continue;
    }
    const Box around = Box{ground, ground}.grown(clearing_radius) & world.limits();
    if (Result<> loaded = world.load(around, Readiness::blocks); !loaded) {
      return fail(loaded.error());
    }
    if (is_clearing(world, content, ground)) {
      return ground;
    }
  }
  return std::nullopt;
}

}  // namespace

Result<int> find_surface(World& world, const Content& content, int x, int z) {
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
      if (Result<> loaded = world.load({deep, deep}, Readiness::blocks); !loaded) {
        return fail(loaded.error());
      }
    }
    if (content.is_ground[cursor.at(p).block]) {
      return p.y;
    }
  }
  return fail(fmt::format("there is no ground at x {}, z {}", x, z));
}

std::string_view biome_at(const World& world, BlockPos pos) {
  const GroundMap* map = world.ground_at(column_of(pos));
  return map != nullptr
             ? world.generator().biome_name(map->biome[local_of({pos.x, 0, pos.z}).index()])
             : "";
}

Result<glm::dvec3> find_spawn(World& world, const Content& content) {
  // Eight bearings, in strides that lengthen to cross an ocean quickly.
  for (int ring = 0; ring < most_spawn_rings; ++ring) {
    for (int bearing = 0; bearing < 9; ++bearing) {
      if ((ring == 0) != (bearing == 4)) {
        continue;
      }
      const int columns = ring * ring;
      const auto ground =
          find_clearing(world, content, {(bearing % 3 - 1) * columns, (bearing / 3 - 1) * columns});
      if (!ground) {
        return fail(ground.error());
      }
      if (*ground) {
        return corner_of(**ground) + glm::dvec3(0.5, 1, 0.5);
      }
    }
  }
  return fail("this seed has no dry land to start on; try another");
}

}  // namespace terrapin::game
