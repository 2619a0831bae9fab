#include <fmt/format.h>
#include "client/commands/command.hpp"

namespace terrapin::game {
namespace {

Result<Plan> help(Console& console, Arguments& arguments) {
  const std::span<const CommandInfo> all = console.commands();
  if (arguments.empty()) {
    return Reply{fmt::format("There are {} commands", all.size()),
                 {{"commands", Value::list_of(all, &CommandInfo::synopsis)}}};
  }
  const CommandInfo& command = all[arguments.take(find_command(all, arguments.word()))];
  return arguments.done().map([&] {
    return Reply{fmt::format("{}: {}", command.synopsis(), command.meaning),
                 {{"usage", command.synopsis()}, {"does", command.meaning}}};
  });
}

}  // namespace

std::span<const ClientCommand> help_commands() {
  static constexpr std::array commands{
      ClientCommand{"help", "[COMMAND]", Role::guest, help, "lists the commands, or explains one"}};
  return commands;
}

}  // namespace terrapin::game
