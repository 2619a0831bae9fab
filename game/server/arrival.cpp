#include "server/arrival.hpp"

#include "rules/blocks/special_block.hpp"

namespace terrapin::game {
namespace {

constexpr BlockPos one_up{0, 1, 0};

Result<BlockPos> make_landing(Level& level, Loader& loader, BlockPos from, EditOrigin& origin) {
  World& world = level.world();
  const Box inside = world.limits().grown(-3);
  BlockPos feet{std::clamp(from.x, inside.min.x, inside.max.x), 0,
                std::clamp(from.z, inside.min.z, inside.max.z)};
  feet.y = std::clamp(world.generator().ground(column_of(feet)).height[local_of(feet).index()] + 1,
                      inside.min.y, inside.max.y);
  return loader.load(level, Box{feet, feet}.grown(3)).and_then([&] {
    while (feet.y < inside.max.y &&
           world.blocks().traits(world.cell_at(feet).block).surface == Surface::liquid) {
      ++feet.y;
    }
    const auto write = [&](Edit& edit) {
      build_frame(level, {feet - BlockPos{2, 1, 2}, feet + BlockPos{2, -1, 2}});
      return edit.fill({feet - BlockPos{1, 0, 1}, feet + BlockPos{1, 1, 1}}, air)
          .map([](std::int64_t) {});
    };
    return build_for(origin, level, "landing", write).map([&] { return feet; });
  });
}

}  // namespace

Result<> build_for(EditOrigin& origin, Level& level, std::string_view kind,
                   const std::function<Result<>(Edit&)>& write) {
  Edit edit = level.world().transaction(origin, Cause::process);
  edit.describe(kind);
  return write(edit).and_then([&] { return edit.commit(); }).map([&](StepId step) {
    origin.step = step != 0 ? step : origin.step;
  });
}

std::optional<BlockPos> find_nearest(const World& world, BlockPos middle, const CellTest& test) {
  BlockCursor cursor(world);
  std::optional<BlockPos> best;
  const auto distance = [&](BlockPos p) {
    const BlockPos offset = p - middle;
    return offset.x * offset.x + 2 * offset.y * offset.y + offset.z * offset.z;
  };
  for_each_cell(Box{middle, middle}.grown(nearby_cells), [&](BlockPos p) {
    best = (!best || distance(p) < distance(*best)) && test(cursor, p) ? p : best;
  });
  return best;
}

Result<std::optional<BlockPos>> find_near(Level& level, Loader& loader,
                                          std::optional<BlockPos> middle, const CellTest& test) {
  if (!middle || !level.world().limits().contains(*middle)) {
    return std::nullopt;
  }
  return loader.load(level, Box{*middle, *middle}.grown(nearby_cells + 3)).map([&] {
    return find_nearest(level.world(), *middle, test);
  });
}

Result<std::optional<BlockPos>> find_footing(Level& level, Loader& loader,
                                             std::optional<BlockPos> near) {
  return find_near(level, loader, near, [&](BlockCursor& cursor, BlockPos p) {
    const auto is_inert = [&](BlockPos cell) {
      return level.content().special(cursor.at(cell).block).on_enter == nullptr;
    };
    return is_safe_to_stand(cursor, p) && is_inert(p) && is_inert(p + one_up);
  });
}

Result<BlockPos> find_or_make_landing(Level& level, Loader& loader, BlockPos from,
                                      EditOrigin& origin) {
  return find_arrival(level.world(), loader.in(level), from.x, from.z)
      .and_then([&](std::optional<BlockPos> feet) {
        return feet ? *feet : make_landing(level, loader, from, origin);
      });
}

Result<BlockPos> find_top(Level& level, Loader& loader, BlockPos place) {
  const World& world = level.world();
  const Box limits = world.limits();
  BlockPos feet{place.x, limits.max.y, place.z};
  return check_inside(limits, {feet, feet})
      .and_then([&] {
        return loader.load(level, {{place.x, limits.min.y, place.z}, feet});
      })
      .and_then([&]() -> Result<BlockPos> {
        const auto below = [&]() -> const BlockTraits& {
          return world.blocks().traits(world.cell_at(feet - one_up).block);
        };
        while (feet.y > limits.min.y && !below().solid && below().surface != Surface::liquid) {
          --feet.y;
        }
        if (feet.y == limits.max.y || (below().surface == Surface::liquid && below().emitter())) {
          return fail("there is nowhere to stand near there");
        }
        return feet;
      });
}

void build_frame(Level& level, const Box& box) {
  World& world = level.world();
  const BlockId obsidian = level.content().block_named("obsidian");
  Edit edit = world.edit(Cause::process);
  for_each_cell(box & world.limits(), [&](BlockPos p) {
    if (world.blocks().traits(world.cell_at(p).block).gives_way()) {
      std::ignore = edit.set(p, obsidian);
    }
  });
}

}  // namespace terrapin::game
