#include "sim/building/workshop.hpp"

#include <fmt/format.h>

#include "sim/building/files.hpp"
#include "sim/building/signs.hpp"
#include "sim/game.hpp"
#include "terrapin/base/angle.hpp"

namespace terrapin::game {
namespace {

constexpr double far_reach_metres = 96;
constexpr double in_the_air_metres = 6;

History& history_of(Game& game) {
  return game.workshop.histories[game.dimension().name];
}

Result<> check_placeable(const Game& game, BlockId block) {
  return game.content.is_thrown(block)
             ? fail("that is thrown, not placed; `select` it, or `spawn ball X Y Z`")
             : Result<>();
}

// What hangs on the box must be loaded too, to go with it.
Result<> load_around(World& world, const Box& box) {
  Result<> loaded = check_inside(world.limits(), box).and_then([&] {
    return world.load(box, Readiness::blocks);
  });
  for (const Face face : all_faces) {
    Box beside = box;
    const int axis = axis_of(face);
    beside.min[axis] = beside.max[axis] = is_positive(face) ? box.max[axis] + 1 : box.min[axis] - 1;
    loaded =
        loaded.and_then([&] { return world.load(beside & world.limits(), Readiness::blocks); });
  }
  return loaded;
}

Result<Volume> read_box(World& world, const Box& box) {
  const BlockPos size = size_of(box);
  return Volume::check_size(size.x, size.y, size.z)
      .and_then([&] { return check_inside(world.limits(), box); })
      .and_then([&] { return world.load(box, Readiness::blocks); })
      .and_then([&] { return Volume::read(world, box); });
}

}  // namespace

void Piece::turn(const BlockTable& blocks) {
  for (auto& [p, text] : signs) {
    p = {volume.size.z - 1 - p.z, p.y, p.x};
  }
  volume = turn_blocks(blocks, volume);
}

void Workshop::mark(BlockPos cell) {
  is_selecting = !is_selecting || !selection;
  selection = Box::between(cell, is_selecting ? cell : selection->min);
}

Result<const Translator*> Workshop::translator(const Content& content) {
  if (made_translator) {
    return &*made_translator;
  }
  return Translator::create(content).map([&](Translator made) -> const Translator* {
    return &made_translator.emplace(std::move(made));
  });
}

Pointed point_far(const Game& game) {
  const glm::dvec3 direction = look_direction(game.player.yaw_degrees, game.player.pitch_degrees);
  const RayResult hit = cast_ray(game.world(), game.player.eye(), direction, far_reach_metres);
  if (hit.hit()) {
    return {hit.cell, game.content.blocks->traits(hit.block).gives_way()
                          ? hit.cell
                          : hit.cell + normal_of(hit.face)};
  }
  BlockPos cell = cell_of(game.player.eye() + direction * in_the_air_metres);
  for (int axis = 0; axis < 3; ++axis) {
    cell[axis] =
        std::clamp(cell[axis], game.world().limits().min[axis], game.world().limits().max[axis]);
  }
  return {cell, cell};
}

Result<std::int64_t> fill_box(Game& game, const Box& box, BlockId block) {
  World& world = game.world();
  return check_placeable(game, block)
      .and_then([&] { return load_around(world, box); })
      .and_then([&] { return world.edit().fill(box, block); });
}

Result<std::int64_t> replace_in(Game& game, const Box& box, BlockId from, bool exactly,
                                BlockId to) {
  World& world = game.world();
  const BlockTable& blocks = world.blocks();
  std::vector<BlockId> after(blocks.size(), Volume::untouched);
  for (BlockId block = 0; block < blocks.size(); ++block) {
    if (exactly ? block == from : blocks.default_of(block) == blocks.default_of(from)) {
      after[block] = to;
      for (const BlockProperty& property :
           blocks.type(to == blocks.default_of(to) && !exactly ? block : air).properties) {
        after[block] = blocks.with(after[block], property.name, blocks.value(block, property.name))
                           .value_or(after[block]);
      }
    }
  }
  return check_placeable(game, to)
      .and_then([&] { return read_box(world, box); })
      .and_then([&](Volume volume) {
        for (BlockId& cell : volume.cells) {
          cell = after[cell];
        }
        return load_around(world, box).and_then([&] {
          return world.edit().write(box.min, volume);
        });
      });
}

Result<std::int64_t> paste(Game& game, const Piece& piece, BlockPos corner) {
  World& world = game.world();
  const Box box = piece.volume.box() + corner;
  if (box.empty()) {
    return 0;
  }
  if (const Result<> inside = check_inside(world.limits(), box); !inside) {
    return fail(fmt::format("the build is {}x{}x{}, and does not fit there: {}",
                            piece.volume.size.x, piece.volume.size.y, piece.volume.size.z,
                            inside.error().message));
  }
  Volume volume = piece.volume;
  std::ranges::replace(volume.cells, air, Volume::untouched);
  const auto write = [&] {
    Edit edit = world.edit();
    Result<std::int64_t> changed = edit.write(corner, volume);
    for (const auto& [p, text] : piece.signs) {
      if (const Result<> written = edit.set_entity(corner + p, text); changed && !written) {
        changed = fail(written.error());
      }
    }
    return changed;
  };
  return world.load(box, Readiness::blocks).and_then([&] {
    return history_of(game).exactly(write);
  });
}

Result<std::int64_t> undo(Game& game) {
  return history_of(game).undo(game.world());
}

Result<std::int64_t> redo(Game& game) {
  return history_of(game).redo(game.world());
}

Result<Piece> copy_box(Game& game, const Box& box) {
  World& world = game.world();
  return read_box(world, box).and_then([&](const Volume& volume) -> Result<Piece> {
    const Box tight = volume.tight_box();
    if (tight.empty()) {
      return fail("there is only air in that box");
    }
    Piece piece{{volume.cut(tight)}};
    for_each_chunk(box, [&](ChunkPos pos) {
      const BlockEntities* entities = world.entities_in(pos);
      for (const auto& [index, text] : entities != nullptr ? *entities : BlockEntities()) {
        if (const BlockPos p = cell_in(pos, LocalPos::from_index(index));
            box.contains(p) && is_sign(world.blocks(), volume[p - box.min])) {
          piece.signs.emplace_back(p - box.min - tight.min, text);
        }
      }
    });
    return piece;
  });
}

Result<Piece> read_piece(Game& game, const std::filesystem::path& path) {
  return read_build(path).and_then([&](Build build) {
    build.volume = build.volume.cut(build.volume.tight_box());
    return game.workshop.translator(game.content).map([&](const Translator* translator) {
      return Piece{translator->to_blocks(std::move(build))};
    });
  });
}

Result<> export_box(Game& game, const Box& box, const std::filesystem::path& path) {
  return check_build_path(path)
      .and_then([&] { return read_box(game.world(), box); })
      .and_then([&](Volume volume) {
        return game.workshop.translator(game.content)
            .and_then([&](const Translator* translator) {
              return write_build(*translator, Build::of(*game.content.blocks, std::move(volume)),
                                 path);
            })
            .map([](const std::vector<StandIn>&) {});
      });
}

}  // namespace terrapin::game
