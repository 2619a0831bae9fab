#include <fmt/format.h>

#include "sim/commands/command.hpp"

namespace terrapin::game {
namespace {

Result<Reply> help(Console& /*console*/, Arguments& arguments) {
  if (arguments.empty()) {
    const std::vector<Command> all = all_commands();
    return Reply{fmt::format("There are {} commands", all.size()),
                 {{"commands", Value::list_of(all, synopsis)}}};
  }
  const Command command = arguments.take(find_command(arguments.word()));
  return arguments.done().map([&] {
    return Reply{fmt::format("{}: {}", synopsis(command), command.meaning),
                 {{"usage", synopsis(command)}, {"does", command.meaning}}};
  });
}

}  // namespace

std::span<const Command> help_commands() {
  static constexpr std::array commands{
      Command{"help", "[COMMAND]", help, "lists the commands, or explains one"}};
  return commands;
}

}  // namespace terrapin::game
