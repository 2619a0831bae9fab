// Commands for the clipboard and for files.
#include <fmt/format.h>
#include "client/building/copying.hpp"
#include "client/commands/command.hpp"
#include "rules/building/pieces.hpp"

namespace terrapin::game {
namespace {

Result<Plan> copy(Console& console, Arguments& arguments) {
  const Box box = arguments.box_or_selection();
  return arguments.done().map([&] { return plan_copy(console.client, box); });
}

Result<Clipping> read_clipping(Client& client, std::string_view path) {
  if (path != "-") {
    return client.clipboard.read_file(client.content(), path);
  }
  return client.clipboard.get(client.content()).and_then([](const Clipping* clipping) {
    return clipping != nullptr ? Result<Clipping>(*clipping) : fail("nothing has been copied");
  });
}

Result<Plan> paste_file(Console& console, Arguments& arguments) {
  const std::string_view path = arguments.word();
  const BlockPos corner = arguments.cell();
  bool with_air = arguments.takes("air");
  const int turns =
      arguments.empty()
          ? 0
          : arguments.choice("turn", {"0", "90", "180", "270", "360", "-270", "-180", "-90"}) % 4;
  with_air = with_air || arguments.takes("air");
  return arguments.done()
      .and_then([&] { return read_clipping(console.client, path); })
      .map([&](Clipping clipping) {
        for (int turn = 0; turn < turns; ++turn) {
          clipping.piece = turn_piece(*console.client.content().blocks, clipping.piece);
        }
        return plan_paste(std::move(clipping), corner, with_air);
      });
}

Result<Plan> export_file(Console& console, Arguments& arguments) {
  const Box box = arguments.box_or_selection();
  const std::string_view path = arguments.word();
  return arguments.done().and_then([&] { return plan_export(console.client, box, path); });
}

Result<Plan> shot(Console& console, Arguments& arguments) {
  const std::string_view path = arguments.word();
  return arguments.done()
      .and_then([&] {
        return console.take_shot ? console.take_shot(path) : fail("this console has no renderer");
      })
      .map([&] {
        return Reply{fmt::format("Saved {}", path), {{"file", path}}};
      });
}

}  // namespace

std::span<const ClientCommand> files_commands() {
  static constexpr std::array commands{
      ClientCommand{"copy", "[X0 Y0 Z0 X1 Y1 Z1]", Role::guest, copy,
                    "copies a box, for `paste -`"},
      ClientCommand{"paste", "FILE X Y Z [0|90|180|270] [air]", Role::builder, paste_file,
                    "places a build, turned clockwise"},
      ClientCommand{"export", "[X0 Y0 Z0 X1 Y1 Z1] FILE", Role::guest, export_file,
                    "writes .schem, .vox, .glb or .json"},
      ClientCommand{"shot", "FILE.png", Role::guest, shot, "a finished picture, without the HUD"},
  };
  return commands;
}

}  // namespace terrapin::game
