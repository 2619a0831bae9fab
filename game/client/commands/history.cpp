// Commands that send the same action as a key or a menu does.
#include "client/commands/command.hpp"

namespace terrapin::game {
namespace {

template <class Kind>
Result<Plan> send_action(Console& /*console*/, Arguments& arguments) {
  return arguments.done().map([] { return Request{Kind{}}; });
}

}  // namespace

std::span<const ClientCommand> history_commands() {
  static constexpr std::array commands{
      ClientCommand{"undo", "", Role::builder, send_action<actions::Undo>,
                    "takes back the last edit"},
      ClientCommand{"redo", "", Role::builder, send_action<actions::Redo>, "does it again"},
      ClientCommand{"save", "", Role::builder, send_action<actions::Save>, "saves now"},
  };
  return commands;
}

}  // namespace terrapin::game
