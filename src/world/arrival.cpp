// The generator's far samples propose dry, open places, and the nearest are checked block by block.
#include "terrapin/world/dimensions.hpp"

namespace terrapin {
namespace {

constexpr int most_places_tried = 300;
constexpr int most_climb_metres = 96;
constexpr int samples_each_way = 32;
constexpr int lava_cells = 3;

// Nearest first.
std::vector<BlockPos> propose(const Generator& generator, BlockPos middle, int stride) {
  const int corner = samples_each_way * stride + stride / 2;
  const FarGrid grid{middle.x - corner, middle.z - corner, stride, 2 * samples_each_way + 1};
  std::vector<FarSite> sites(grid.count * grid.count);
  generator.sample_far(grid, sites);
  std::vector<BlockPos> offsets;
  for (int i = 0; i < std::ssize(sites); ++i) {
    const FarSite& site = sites[i];
    if (site.liquid == air && (site.crown == air || site.crown_bottom > site.height + 12)) {
      offsets.push_back({(i % grid.count - samples_each_way) * stride, 0,
                         (i / grid.count - samples_each_way) * stride});
    }
  }
  std::ranges::stable_sort(
      offsets, {}, [](BlockPos p) { return std::int64_t{p.x} * p.x + std::int64_t{p.z} * p.z; });
  offsets.resize(std::min<std::size_t>(offsets.size(), most_places_tried));
  return offsets;
}

// The ground may have been dug or built on, so it looks both ways.
Result<std::optional<BlockPos>> try_place(const World& world, const LoadLand& load, int x, int z) {
  const BlockPos top{x, world.limits().max.y, z};
  if (!world.limits().contains(top)) {
    return std::nullopt;
  }
  Result<> loaded = load({top, top});
  for (int i = 0; loaded && i <= 2 * most_climb_metres; ++i) {
    const int ground = world.ground_at(column_of(top))->height[local_of({x, 0, z}).index()];
    const BlockPos feet{x, ground + 1 + (i % 2 == 0 ? -i / 2 : (i + 1) / 2), z};
    loaded = load(Box{feet, feet}.grown(lava_cells) & world.limits());
    // Not into a cave under the ground, but into a pit in it.
    BlockCursor cursor(world);
    bool is_open = loaded && is_safe_to_stand(cursor, feet);
    for (int y = feet.y; is_open && y <= ground; ++y) {
      is_open = !world.blocks().traits(cursor.at({x, y, z}).block).solid;
    }
    if (is_open) {
      return feet;
    }
  }
  return loaded.map([] { return std::optional<BlockPos>(); });
}

}  // namespace

bool is_safe_to_stand(BlockCursor& cursor, BlockPos feet) {
  const BlockTraits& floor = cursor.blocks().traits(cursor.at(feet - BlockPos{0, 1, 0}).block);
  bool safe = floor.solid && !floor.shape;
  for (const BlockPos p : {feet, feet + BlockPos{0, 1, 0}}) {
    const Cell cell = cursor.at(p);
    const BlockTraits& traits = cursor.blocks().traits(cell.block);
    safe = safe && cell.presence == Presence::loaded && !traits.solid &&
           traits.surface != Surface::liquid;
  }
  for_each_cell(safe ? Box{feet - BlockPos{lava_cells, 2, lava_cells},
                           feet + BlockPos{lava_cells, 1, lava_cells}}
                     : Box{},
                [&](BlockPos p) {
                  const BlockTraits& traits = cursor.blocks().traits(cursor.at(p).block);
                  safe = safe && (traits.surface != Surface::liquid || !traits.emitter());
                });
  return safe;
}

Result<std::optional<BlockPos>> find_arrival(World& world, int x, int z, int reach_metres) {
  return find_arrival(
      world, [&](const Box& box) { return world.load(box, Readiness::blocks); }, x, z,
      reach_metres);
}

Result<std::optional<BlockPos>> find_arrival(const World& world, const LoadLand& load, int x, int z,
                                             int reach_metres) {
  const Box limits = world.limits();
  const BlockPos middle{std::clamp(x, limits.min.x, limits.max.x), 0,
                        std::clamp(z, limits.min.z, limits.max.z)};
  const int widest = std::clamp(reach_metres / samples_each_way, 1, 1 << 12);
  for (int stride = 1;; stride = std::min(4 * stride, widest)) {
    for (const BlockPos offset : propose(world.generator(), middle, stride)) {
      if (auto found = try_place(world, load, middle.x + offset.x, middle.z + offset.z);
          !found || *found) {
        return found;
      }
    }
    if (stride == widest) {
      return std::nullopt;
    }
  }
}

}  // namespace terrapin
