// Commands that send the same action as a key or a menu does.
#include "client/commands/command.hpp"
#include "platform/text.hpp"

namespace terrapin::game {
namespace {

constexpr int most_steps_at_once = 1'000'000;

template <class Kind>
Result<Plan> send_count(Console& /*console*/, Arguments& arguments) {
  const int count =
      arguments.empty()
          ? 1
          : arguments.take(parse_integer(arguments.word(), "count", 1, most_steps_at_once));
  return arguments.done().map([&] { return Request{Kind{count}}; });
}

Result<Plan> save(Console& /*console*/, Arguments& arguments) {
  return arguments.done().map([] { return Request{actions::Save{}}; });
}

// The console takes the text itself, so this is only reached without one.
Result<Plan> say(Console& /*console*/, Arguments& arguments) {
  const std::string text(arguments.word());
  return arguments.done().map([&] { return Request{actions::Say{text}}; });
}

Result<Plan> sync(Console& /*console*/, Arguments& arguments) {
  return arguments.done().map([] { return Request{actions::Sync{}}; });
}

Result<Plan> backup(Console& /*console*/, Arguments& arguments) {
  const std::string file(arguments.word());
  return arguments.done().map([&] { return Request{actions::BackUp{file}}; });
}

}  // namespace

std::span<const ClientCommand> actions_commands() {
  static constexpr std::array commands{
      ClientCommand{"undo", "[N]", Role::builder, send_count<actions::Undo>,
                    "takes back your last edit, or the last N"},
      ClientCommand{"redo", "[N]", Role::builder, send_count<actions::Redo>, "does it again"},
      ClientCommand{"save", "", Role::builder, save, "saves now"},
      ClientCommand{"backup", "FILE", Role::owner, backup,
                    "writes a copy of the world, while play goes on"},
      ClientCommand{"say", "TEXT", Role::guest, say, "talks to everyone"},
      ClientCommand{"sync", "", Role::guest, sync, "waits for all that the server has accepted"},
  };
  return commands;
}

}  // namespace terrapin::game
