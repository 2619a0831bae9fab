// Commands for boxes, files and undo.
#include <fmt/format.h>

#include "platform/text.hpp"
#include "sim/building/files.hpp"
#include "sim/commands/command.hpp"

namespace terrapin::game {
namespace {

std::string size_text(BlockPos size) {
  return fmt::format("{} x {} x {}", size.x, size.y, size.z);
}

Result<Reply> mark(Console& console, Arguments& arguments) {
  const std::optional<Box> box = arguments.empty() ? std::nullopt : std::optional(arguments.box());
  return arguments.done().map([&] {
    console.game.workshop.selection = box;
    console.game.workshop.is_selecting = false;
    return Reply{box ? "Selected " + size_text(size_of(*box)) : "Nothing is selected"};
  });
}

Result<Reply> replace(Console& console, Arguments& arguments) {
  const Box box = arguments.box();
  const std::string word = lower_case(arguments.word());
  const BlockId from = arguments.take(console.game.world().blocks().find(word));
  const BlockId to = arguments.block();
  return arguments.done()
      .and_then([&] { return replace_in(console.game, box, from, word.ends_with(']'), to); })
      .map([](std::int64_t changed) { return changed_reply("Replaced", changed); });
}

Result<Reply> copy(Console& console, Arguments& arguments) {
  const Box box = arguments.box();
  return arguments.done()
      .and_then([&] { return copy_box(console.game, box); })
      .map([&](Piece piece) {
        const BlockPos size = console.game.workshop.clipboard.emplace(std::move(piece)).volume.size;
        return Reply{"Copied " + size_text(size), {{"size", size}}};
      });
}

Result<Reply> paste_file(Console& console, Arguments& arguments) {
  Game& game = console.game;
  const std::string_view path = arguments.word();
  const BlockPos corner = arguments.cell();
  const int turns =
      arguments.empty()
          ? 0
          : arguments.choice("turn", {"0", "90", "180", "270", "360", "-270", "-180", "-90"}) % 4;
  return arguments.done()
      .and_then([&]() -> Result<Piece> {
        if (path != "-") {
          return read_piece(game, path);
        }
        return game.workshop.clipboard ? Result<Piece>(*game.workshop.clipboard)
                                       : fail("nothing has been copied");
      })
      .and_then([&](Piece piece) {
        for (int turn = 0; turn < turns; ++turn) {
          piece.turn(*game.content.blocks);
        }
        return paste(game, piece, corner).map([&](std::int64_t changed) {
          Reply reply = changed_reply("Placed", changed);
          if (!piece.stand_ins.empty()) {
            reply.sentence += ", with " + describe(piece.stand_ins, 3);
          }
          reply.fields.push_back({"size", piece.volume.size});
          reply.fields.push_back({"stand_ins", list_stand_ins(piece.stand_ins)});
          return reply;
        });
      });
}

Result<Reply> export_file(Console& console, Arguments& arguments) {
  const Box box = arguments.box();
  const std::string_view path = arguments.word();
  return arguments.done().and_then([&] { return export_box(console.game, box, path); }).map([&] {
    return Reply{fmt::format("Exported {} to {}", size_text(size_of(box)), path),
                 {{"file", path}, {"size", size_of(box)}}};
  });
}

Result<Reply> undo_step(Console& console, Arguments& arguments) {
  return arguments.done()
      .and_then([&] { return undo(console.game); })
      .map([](std::int64_t changed) { return changed_reply("Undid", changed); });
}

Result<Reply> redo_step(Console& console, Arguments& arguments) {
  return arguments.done()
      .and_then([&] { return redo(console.game); })
      .map([](std::int64_t changed) { return changed_reply("Redid", changed); });
}

}  // namespace

std::span<const Command> building_commands() {
  static constexpr std::array commands{
      Command{"mark", "[X0 Y0 Z0 X1 Y1 Z1]", mark, "selects a box, or nothing"},
      Command{"replace", "X0 Y0 Z0 X1 Y1 Z1 BLOCK BLOCK", replace, "turns one block into another"},
      Command{"copy", "X0 Y0 Z0 X1 Y1 Z1", copy, "copies a box, for `paste -`"},
      Command{"paste", "FILE X Y Z [0|90|180|270]", paste_file, "places a build, turned clockwise"},
      Command{"export", "X0 Y0 Z0 X1 Y1 Z1 FILE", export_file,
              "writes .schem, .vox, .glb or .json"},
      Command{"undo", "", undo_step, "takes back the last edit"},
      Command{"redo", "", redo_step, "does it again"},
  };
  return commands;
}

}  // namespace terrapin::game
