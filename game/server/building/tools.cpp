#include "server/building/tools.hpp"

#include <fmt/format.h>
#include "rules/building/pieces.hpp"
#include "rules/signs.hpp"
#include "server/building/edits.hpp"

namespace terrapin::game {
namespace {

// `to`, with the facing, half and so on of `from`.
BlockId inherit_state(const BlockTable& blocks, BlockId from, BlockId to) {
  for (const BlockProperty& property : blocks.type(from).properties) {
    to = blocks.with(to, property.name, blocks.value(from, property.name)).value_or(to);
  }
  return to;
}

Result<> check_texts(const Piece& piece) {
  Result<> allowed;
  for (const auto& [cell, text] : piece.signs) {
    allowed = allowed ? check_sign_text(text) : allowed;
  }
  return allowed;
}

// A block must both leave and arrive, or it would be lost or doubled.
Result<> check_mask_lets_move(const Player& player, const Piece& piece, BlockPos corner) {
  BlockCursor cursor(player.level->world());
  bool lets = true;
  for_each_cell(player.mask.empty() ? Box() : piece.volume.box(), [&](BlockPos p) {
    const BlockId block = piece.volume[p];
    lets =
        lets && (block == air || (player.mask[block] && player.mask[cursor.at(corner + p).block]));
  });
  return lets
             ? Result<>()
             : fail(
                   "the mask would keep some blocks from leaving or arriving; lift it with `mask`");
}

// A piece brings its own supports, and what lacks one was meant to float.
Result<std::int64_t> place_piece(Player& player, std::string_view kind, const Piece& piece,
                                 BlockPos corner, bool with_air) {
  const auto write = [&](Edit& edit) {
    return write_piece(edit, player.level->world(), piece, corner, with_air, player.mask);
  };
  return make_edit(player, {kind}, write, Attachments::stay);
}

}  // namespace

std::vector<bool> select_states(const BlockTable& blocks, BlockId block, bool exactly) {
  std::vector<bool> chosen(blocks.size());
  for (BlockId each = 0; each < blocks.size(); ++each) {
    chosen[each] = exactly ? each == block : blocks.default_of(each) == blocks.default_of(block);
  }
  return chosen;
}

Result<std::int64_t> build_blueprint(Player& player, Loader& loader, const EditLabel& label,
                                     const Blueprint& blueprint) {
  return load_around(player, loader, blueprint.parts).and_then([&] {
    return make_edit(player, label, [&](Edit& edit) {
      return write_blueprint(edit, player.level->world(), blueprint, player.mask);
    });
  });
}

Result<std::int64_t> fill_box(Player& player, Loader& loader, const Box& box, const Mix& with) {
  const EditLabel label{box.min == box.max ? "set" : "fill", with.first()};
  if (!with.is_one_block() || !player.mask.empty()) {
    return build_blueprint(player, loader, label, box_blueprint(box, with));
  }
  return load_around(player, loader, {&box, 1}).and_then([&] {
    return make_edit(player, label, [&](Edit& edit) { return edit.fill(box, with.first()); });
  });
}

Result<std::int64_t> replace_in(Player& player, Loader& loader, const Box& box, BlockId from,
                                bool exactly, const Mix& with) {
  const World& world = player.level->world();
  const BlockTable& blocks = world.blocks();
  if (from >= blocks.size()) {
    return fail(fmt::format("there is no block {}", from));
  }
  std::vector<bool> mask = select_states(blocks, from, exactly);
  for (std::size_t block = 0; block < player.mask.size(); ++block) {
    mask[block] = mask[block] && player.mask[block];
  }
  std::map<std::pair<BlockId, BlockId>, BlockId> inherited;
  const bool inherits = !exactly && !blocks.type(from).properties.empty();
  const auto block_at = [&](BlockPos cell, BlockId old) {
    const BlockId to = with.at(cell);
    if (!inherits || to != blocks.default_of(to)) {
      return to;
    }
    const auto [entry, is_new] = inherited.try_emplace({old, to});
    return entry->second = is_new ? inherit_state(blocks, old, to) : entry->second;
  };
  return load_around(player, loader, {&box, 1}).and_then([&] {
    return make_edit(player, {"replace", with.first()}, [&](Edit& edit) {
      return write_blueprint(edit, world, {{box}, block_at}, mask);
    });
  });
}

Result<std::int64_t> make_stroke(Player& player, Loader& loader, const Stroke& stroke) {
  Level& level = *player.level;
  const Box reach = stroke.reach() & level.world().limits();
  const StepId earlier = stroke.goes_on ? player.stroke : 0;
  const auto write = [&](Edit& edit) {
    auto [corner, volume] = plan_stroke(level.content(), level.world(), stroke);
    return write_piece(edit, level.world(), {std::move(volume)}, corner, true, player.mask);
  };
  return load_around(player, loader, {&reach, 1})
      .and_then([&] {
        const EditLabel label{.kind = brush_names[static_cast<int>(stroke.brush)],
                              .adds_to = earlier};
        return make_step(player, label, write, Attachments::fall);
      })
      .map([&](const Level::Edited& edited) {
        player.stroke = edited.step != 0 ? edited.step : earlier;
        return edited.changed;
      });
}

Result<std::int64_t> paste(Player& player, Loader& loader, const actions::Paste& pasted) {
  const Box box = pasted.piece.volume.box() + pasted.corner;
  if (box.empty()) {
    return 0;
  }
  if (const Result<> inside = check_inside(player.level->world().limits(), box); !inside) {
    const BlockPos size = size_of(box);
    return fail(fmt::format("the build is {}x{}x{}, and does not fit there: {}", size.x, size.y,
                            size.z, inside.error().message));
  }
  return (player.is_remote() ? check_texts(pasted.piece) : Result<>())
      .and_then([&] {
        return check_boxes(player, {&box, 1});
      })
      .and_then([&] { return loader.load(*player.level, box); })
      .and_then([&] {
        return place_piece(player, "paste", pasted.piece, pasted.corner, pasted.with_air);
      });
}

// Where the two boxes overlap, each cell is written once, so that the mask and the count see it as
// it was.
Result<std::int64_t> move_box(Player& player, Loader& loader, const Box& box, BlockPos by) {
  const World& world = player.level->world();
  const Box target = box + by;
  const Blueprint left{{box}, [&](BlockPos cell, BlockId /*old*/) {
                         return target.contains(cell) ? Volume::untouched : air;
                       }};
  return load_around(player, loader, std::array{box, target})
      .and_then([&] { return read_piece(player, loader, box); })
      .and_then([&](const Piece& piece) {
        const auto write = [&](Edit& edit) {
          return write_blueprint(edit, world, left, player.mask)
              .and_then([&](std::int64_t emptied) {
                return write_piece(edit, world, piece, target.min, true, player.mask)
                    .map([&](std::int64_t written) { return emptied + written; });
              });
        };
        return check_mask_lets_move(player, piece, target.min).and_then([&] {
          return make_edit(player, {"move"}, write, Attachments::stay);
        });
      });
}

Result<std::int64_t> stack_box(Player& player, Loader& loader, const Box& box, int count,
                               Face way) {
  const int axis = axis_of(way);
  const std::int64_t length = std::int64_t{size_of(box)[axis]} * count;
  if (length > max_coordinate) {
    return fail(ErrorKind::too_large,
                fmt::format("the copies would be {} cells long, which leaves the world", length));
  }
  const auto offset = [&](int copy) {
    BlockPos by;
    by[axis] = normal_of(way)[axis] * size_of(box)[axis] * copy;
    return by;
  };
  const Box copies = (box + offset(1)) | (box + offset(count));
  return check_boxes(player, std::array{box, copies})
      .and_then([&] {
        return loader.load(*player.level, std::array{box, copies});
      })
      .and_then([&] { return read_piece(player, loader, box); })
      .and_then([&](const Piece& piece) {
        const auto write = [&](Edit& edit) {
          Result<std::int64_t> changed = 0;
          for (int copy = 1; copy <= count && changed; ++copy) {
            changed = write_piece(edit, player.level->world(), piece, box.min + offset(copy), true,
                                  player.mask)
                          .map([&](std::int64_t more) { return *changed + more; });
          }
          return changed;
        };
        return make_edit(player, {"stack"}, write, Attachments::stay);
      });
}

Result<std::int64_t> mirror_box(Player& player, Loader& loader, const Box& box, int axis) {
  return read_piece(player, loader, box).and_then([&](const Piece& piece) {
    return place_piece(player, "mirror", mirror_piece(player.level->world().blocks(), piece, axis),
                       box.min, true);
  });
}

}  // namespace terrapin::game
