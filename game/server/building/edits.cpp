#include "server/building/edits.hpp"

#include <fmt/format.h>
#include "rules/items/item.hpp"
#include "rules/signs.hpp"

namespace terrapin::game {
namespace {

Result<> check_placeable(const GameContent& content, Item item) {
  return content.check(item).and_then([&]() -> Result<> {
    if (is_block(item)) {
      return {};
    }
    return fail(kind_of(item).replaces_block
                    ? "that is thrown, not placed; `select` it, or `spawn ball X Y Z`"
                    : fmt::format("{} is an item, and cannot be placed", content.name_of(item)));
  });
}

// A thin box has few cells, but costs by the chunk all the same.
Result<> check_box(const Player& player, const Box& box) {
  constexpr std::int64_t cells_a_chunk = 4096;
  constexpr std::int64_t least_chunks = 8;
  return check_inside(player.level->world().limits(), box).and_then([&]() -> Result<> {
    const ChunkPos low = chunk_of(box.min);
    const ChunkPos high = chunk_of(box.max);
    const auto product = [](BlockPos size) {
      return static_cast<double>(size.x) * size.y * size.z;
    };
    const double chunks = product({high.x - low.x + 1, high.y - low.y + 1, high.z - low.z + 1});
    const std::int64_t most_chunks =
        std::max(player.command_cells.value_or(0) / cells_a_chunk, least_chunks);
    if (!player.command_cells ||
        (product(size_of(box)) <= static_cast<double>(*player.command_cells) &&
         chunks <= static_cast<double>(most_chunks))) {
      return {};
    }
    return fail(ErrorKind::too_large,
                fmt::format("that box is {}; on this server one command may touch at most {} cells "
                            "in {} chunks",
                            size_text(size_of(box)), *player.command_cells, most_chunks));
  });
}

// What hangs on the box must be loaded too, to go with it.
Result<> load_around(const Player& player, Loader& loader, const Box& box) {
  std::vector boxes{box};
  return check_box(player, box).and_then([&] {
    for (const Face face : all_faces) {
      Box& beside = boxes.emplace_back(box);
      const int axis = axis_of(face);
      beside.min[axis] = beside.max[axis] =
          is_positive(face) ? box.max[axis] + 1 : box.min[axis] - 1;
    }
    return loader.load(*player.level, boxes);
  });
}

Result<> check_readable(const Player& player, const Box& box) {
  return check_box(player, box).and_then([&] {
    const BlockPos size = size_of(box);
    return Volume::check_size(size.x, size.y, size.z);
  });
}

// What each block becomes, by its id.
std::vector<BlockId> plan_replacing(const BlockTable& blocks, BlockId from, bool exactly,
                                    BlockId to) {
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
  return after;
}

Result<Level::Edited> make_step(Player& player, const EditLabel& label, const Level::Write& write,
                                Attachments attachments) {
  player.typing.reset();
  return check_role(player.role, Role::builder).and_then([&] {
    return player.level->edit(player, label, write, attachments);
  });
}

Result<StepId> write_text(Player& player, BlockPos cell, std::string_view text, StepId adds_to) {
  const auto write = [&](Edit& edit) {
    return edit.set_entity(cell, text).map([] { return std::int64_t{0}; });
  };
  if (player.is_muted) {
    return fail("you are muted");
  }
  return check_sign_text(text)
      .and_then([&] { return check_sign(player.level->world(), cell); })
      .and_then([&] {
        return make_step(player, {.kind = "sign", .adds_to = adds_to}, write, Attachments::fall);
      })
      .map([&](const Level::Edited& edited) { return edited.step != 0 ? edited.step : adds_to; });
}

}  // namespace

Result<std::int64_t> make_edit(Player& player, const EditLabel& label, const Level::Write& write,
                               Attachments attachments) {
  return make_step(player, label, write, attachments).map([](const Level::Edited& edited) {
    return edited.changed;
  });
}

Result<> write_sign(Player& player, BlockPos cell, std::string_view text) {
  return write_text(player, cell, text, 0).map([](StepId) {});
}

Result<> add_typing(Player& player, BlockPos cell, std::string_view text) {
  const StepId earlier = player.typing && player.typing->first == cell ? player.typing->second : 0;
  return write_text(player, cell, text, earlier).map([&](StepId step) {
    player.typing = {cell, step};
  });
}

Result<std::int64_t> fill_box(Player& player, Loader& loader, const Box& box, Item with) {
  Level& level = *player.level;
  return check_placeable(level.content(), with)
      .and_then([&] { return load_around(player, loader, box); })
      .and_then([&] {
        return make_edit(player, {box.min == box.max ? "set" : "fill", with.block},
                         [&](Edit& edit) { return edit.fill(box, with.block); });
      });
}

Result<std::int64_t> replace_in(Player& player, Loader& loader, const Box& box, BlockId from,
                                bool exactly, Item with) {
  Level& level = *player.level;
  if (from >= level.world().blocks().size()) {
    return fail(fmt::format("there is no block {}", from));
  }
  return check_placeable(level.content(), with)
      .and_then([&] { return check_readable(player, box); })
      .and_then([&] { return load_around(player, loader, box); })
      .and_then([&] { return Volume::read(level.world(), box); })
      .and_then([&](Volume volume) {
        const std::vector<BlockId> after =
            plan_replacing(level.world().blocks(), from, exactly, with.block);
        for (BlockId& cell : volume.cells) {
          cell = after[cell];
        }
        return make_edit(player, {"replace", with.block},
                         [&](Edit& edit) { return edit.write(box.min, volume); });
      });
}

Result<std::int64_t> paste(Player& player, Loader& loader, const Piece& piece, BlockPos corner) {
  Level& level = *player.level;
  const Box box = piece.volume.box() + corner;
  if (box.empty()) {
    return 0;
  }
  if (const Result<> inside = check_inside(level.world().limits(), box); !inside) {
    return fail(fmt::format("the build is {}x{}x{}, and does not fit there: {}",
                            piece.volume.size.x, piece.volume.size.y, piece.volume.size.z,
                            inside.error().message));
  }
  const auto write = [&](Edit& edit) {
    Volume volume = piece.volume;
    std::ranges::replace(volume.cells, air, Volume::untouched);
    Result<std::int64_t> changed = edit.write(corner, volume);
    for (const auto& [p, text] : piece.signs) {
      if (const Result<> written = edit.set_entity(corner + p, text); changed && !written) {
        changed = fail(written.error());
      }
    }
    return changed;
  };
  for (const auto& [p, text] : player.is_remote() ? piece.signs : decltype(piece.signs)()) {
    if (const Result<> allowed = check_sign_text(text); !allowed) {
      return fail(allowed.error());
    }
  }
  return check_box(player, box).and_then([&] { return loader.load(level, box); }).and_then([&] {
    return make_edit(player, {"paste"}, write, Attachments::stay);
  });
}

Result<Piece> read_piece(const Player& player, Loader& loader, const Box& box) {
  Level& level = *player.level;
  const World& world = level.world();
  return check_readable(player, box)
      .and_then([&] { return loader.load(level, box); })
      .and_then([&] { return Volume::read(world, box); })
      .map([&](Volume volume) {
        Piece piece{std::move(volume)};
        for_each_chunk(box, [&](ChunkPos pos) {
          const BlockEntities* entities = world.entities_in(pos);
          for (const auto& [index, text] : entities != nullptr ? *entities : BlockEntities()) {
            if (const BlockPos p = cell_in(pos, LocalPos::from_index(index));
                box.contains(p) && is_sign(world.blocks(), piece.volume[p - box.min])) {
              piece.signs.emplace_back(p - box.min, text);
            }
          }
        });
        return piece;
      });
}

}  // namespace terrapin::game
