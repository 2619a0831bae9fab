// Commands for boxes, files and undo.
#include <fmt/format.h>

#include "sim/builds/files.hpp"
#include "sim/command.hpp"
#include "sim/json.hpp"
#include "sim/text.hpp"

namespace terrapin::game {
namespace {

std::string changed_reply(std::int64_t changed) {
  return fmt::format(R"({{"changed": {}}})", changed);
}

std::string size_json(BlockPos size) {
  return fmt::format("[{}, {}, {}]", size.x, size.y, size.z);
}

Reply mark(Console& console, Arguments& arguments) {
  const std::optional<Box> box = arguments.empty() ? std::nullopt : std::optional(arguments.box());
  return arguments.done().map([&] {
    console.game.workshop.selection = box;
    console.game.workshop.is_selecting = false;
    return std::string("{}");
  });
}

Reply replace(Console& console, Arguments& arguments) {
  const Box box = arguments.box();
  const std::string word = lower_case(arguments.word());
  const BlockId from = arguments.take(console.game.world().blocks().find(word));
  const BlockId to = arguments.block();
  return arguments.done()
      .and_then([&] { return replace_in(console.game, box, from, word.ends_with(']'), to); })
      .map(changed_reply);
}

Reply copy(Console& console, Arguments& arguments) {
  const Box box = arguments.box();
  return arguments.done()
      .and_then([&] { return copy_box(console.game, box); })
      .map([&](Piece piece) {
        return fmt::format(
            R"({{"size": {}}})",
            size_json(console.game.workshop.clipboard.emplace(std::move(piece)).volume.size));
      });
}

Reply paste_file(Console& console, Arguments& arguments) {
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
          return fmt::format(R"({{"changed": {}, "size": {}, "stand_ins": {}}})", changed,
                             size_json(piece.volume.size), stand_ins_json(piece.stand_ins));
        });
      });
}

Reply export_file(Console& console, Arguments& arguments) {
  const Box box = arguments.box();
  const std::string_view path = arguments.word();
  return arguments.done().and_then([&] { return export_box(console.game, box, path); }).map([&] {
    return fmt::format(R"({{"file": {}, "size": {}}})", json_string(path), size_json(size_of(box)));
  });
}

template <Result<std::int64_t> (*step)(Game&)>
Reply retrace(Console& console, Arguments& arguments) {
  return arguments.done().and_then([&] { return step(console.game); }).map(changed_reply);
}

}  // namespace

std::span<const Command> build_commands() {
  static constexpr std::array commands{
      Command{"mark", "[X0 Y0 Z0 X1 Y1 Z1]", mark, "selects a box, or nothing"},
      Command{"replace", "X0 Y0 Z0 X1 Y1 Z1 BLOCK BLOCK", replace, "turns one block into another"},
      Command{"copy", "X0 Y0 Z0 X1 Y1 Z1", copy, "copies a box, for `paste -`"},
      Command{"paste", "FILE X Y Z [0|90|180|270]", paste_file, "places a build, turned clockwise"},
      Command{"export", "X0 Y0 Z0 X1 Y1 Z1 FILE", export_file,
              "writes .schem, .vox, .glb or .json"},
      Command{"undo", "", retrace<undo>, "takes back the last edit"},
      Command{"redo", "", retrace<redo>, "does it again"},
  };
  return commands;
}

}  // namespace terrapin::game
