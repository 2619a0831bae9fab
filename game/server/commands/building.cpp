// Commands for boxes.
#include "platform/text.hpp"
#include "server/building/edits.hpp"
#include "server/commands/command.hpp"

namespace terrapin::game {
namespace {

Result<Reply> fill_with(Caller& caller, Arguments& arguments, const Box& box) {
  const Item with = arguments.item();
  return arguments.done()
      .and_then([&] { return fill_box(caller.player, caller.loader, box, with); })
      .map([&](std::int64_t changed) {
        return changed_reply(box.min == box.max ? "Set" : "Filled", changed);
      });
}

Result<Reply> set(Caller& caller, Arguments& arguments) {
  const BlockPos pos = arguments.cell();
  return fill_with(caller, arguments, {pos, pos});
}

Result<Reply> fill(Caller& caller, Arguments& arguments) {
  return fill_with(caller, arguments, arguments.box());
}

Result<Reply> replace(Caller& caller, Arguments& arguments) {
  const Box box = arguments.box();
  const std::string word = lower_case(arguments.word());
  const BlockId from = arguments.take(caller.level().world().blocks().find(word));
  const Item with = arguments.item();
  return arguments.done()
      .and_then([&] {
        return replace_in(caller.player, caller.loader, box, from, word.ends_with(']'), with);
      })
      .map([](std::int64_t changed) { return changed_reply("Replaced", changed); });
}

Result<Reply> mark(Caller& caller, Arguments& arguments) {
  const std::optional<Box> box = arguments.empty() ? std::nullopt : std::optional(arguments.box());
  return arguments.done().map([&] {
    caller.player.selection = box;
    caller.player.is_selecting = false;
    return Reply{box ? "Selected " + size_text(size_of(*box)) : "Nothing is selected"};
  });
}

}  // namespace

std::span<const ServerCommand> building_commands() {
  static constexpr std::array commands{
      ServerCommand{"set", "X Y Z BLOCK", Role::builder, set, "puts a block in a cell"},
      ServerCommand{"fill", "X0 Y0 Z0 X1 Y1 Z1 BLOCK", Role::builder, fill, "fills a box"},
      ServerCommand{"replace", "X0 Y0 Z0 X1 Y1 Z1 BLOCK BLOCK", Role::builder, replace,
                    "turns one block into another"},
      ServerCommand{"mark", "[X0 Y0 Z0 X1 Y1 Z1]", Role::guest, mark, "selects a box, or nothing"},
  };
  return commands;
}

}  // namespace terrapin::game
