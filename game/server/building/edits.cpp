#include "server/building/edits.hpp"

#include <fmt/format.h>
#include "rules/items/item.hpp"
#include "rules/signs.hpp"

namespace terrapin::game {
namespace {

History& history_of(Player& player) {
  return player.histories[player.level->dimension().name];
}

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

// What hangs on the box must be loaded too, to go with it.
Result<> load_around(Level& level, Loader& loader, const Box& box) {
  std::vector boxes{box};
  return check_inside(level.world().limits(), box).and_then([&] {
    for (const Face face : all_faces) {
      Box& beside = boxes.emplace_back(box);
      const int axis = axis_of(face);
      beside.min[axis] = beside.max[axis] =
          is_positive(face) ? box.max[axis] + 1 : box.min[axis] - 1;
    }
    return loader.load(level, boxes);
  });
}

Result<> check_readable(const Level& level, const Box& box) {
  return check_inside(level.world().limits(), box).and_then([&] {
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

// What hung in the step comes back as it was, so nothing falls.
Result<Level::Edited> take_back(Player& player, Loader& loader, const UndoStep& step) {
  std::vector<Box> boxes(step.size());
  std::ranges::transform(step, boxes.begin(), &UndoPatch::cells);
  const auto write = [&](Edit& edit) {
    std::int64_t changed = 0;
    std::ranges::for_each(step.rbegin(), step.rend(), [&](const UndoPatch& patch) {
      changed += edit.apply(patch.inverse).value_or(0);
    });
    return changed;
  };
  return loader.load(*player.level, boxes).and_then([&] {
    return player.level->edit(player, write, Attachments::stay);
  });
}

}  // namespace

Result<std::int64_t> make_edit(Player& player, const Level::Write& write, Attachments attachments) {
  return check_role(player.role, Role::builder)
      .and_then([&] { return player.level->edit(player, write, attachments); })
      .map([&](Level::Edited edited) {
        history_of(player).add(std::move(edited.inverse));
        return edited.changed;
      });
}

Result<> write_sign(Player& player, BlockPos cell, std::string_view text) {
  const auto write = [&](Edit& edit) {
    return edit.set_entity(cell, text).map([] { return std::int64_t{0}; });
  };
  return check_sign_text(text)
      .and_then([&] { return check_sign(player.level->world(), cell); })
      .and_then([&] { return make_edit(player, write); })
      .map([](std::int64_t) {});
}

Result<std::int64_t> fill_box(Player& player, Loader& loader, const Box& box, Item with) {
  Level& level = *player.level;
  return check_placeable(level.content(), with)
      .and_then([&] { return load_around(level, loader, box); })
      .and_then([&] {
        return make_edit(player, [&](Edit& edit) { return edit.fill(box, with.block); });
      });
}

Result<std::int64_t> replace_in(Player& player, Loader& loader, const Box& box, BlockId from,
                                bool exactly, Item with) {
  Level& level = *player.level;
  if (from >= level.world().blocks().size()) {
    return fail(fmt::format("there is no block {}", from));
  }
  return check_placeable(level.content(), with)
      .and_then([&] { return check_readable(level, box); })
      .and_then([&] { return load_around(level, loader, box); })
      .and_then([&] { return Volume::read(level.world(), box); })
      .and_then([&](Volume volume) {
        const std::vector<BlockId> after =
            plan_replacing(level.world().blocks(), from, exactly, with.block);
        for (BlockId& cell : volume.cells) {
          cell = after[cell];
        }
        return make_edit(player, [&](Edit& edit) { return edit.write(box.min, volume); });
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
  return loader.load(level, box).and_then([&] {
    return make_edit(player, write, Attachments::stay);
  });
}

Result<std::int64_t> undo(Player& player, Loader& loader) {
  History& history = history_of(player);
  if (history.next_undo() == nullptr) {
    return fail("there is nothing to undo");
  }
  return take_back(player, loader, *history.next_undo()).map([&](Level::Edited edited) {
    history.note_undone(std::move(edited.inverse));
    return edited.changed;
  });
}

Result<std::int64_t> redo(Player& player, Loader& loader) {
  History& history = history_of(player);
  if (history.next_redo() == nullptr) {
    return fail("there is nothing to redo");
  }
  return take_back(player, loader, *history.next_redo()).map([&](Level::Edited edited) {
    history.note_redone(std::move(edited.inverse));
    return edited.changed;
  });
}

Result<Piece> read_piece(Level& level, Loader& loader, const Box& box) {
  const World& world = level.world();
  return check_readable(level, box)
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
