#include "platform/text.hpp"
#include "server/commands/command.hpp"
#include "server/server.hpp"

namespace terrapin::game {

// Each name is a file of this folder, which has a function NAME_commands. `help` lists them in this
// order.
#define TERRAPIN_SERVER_COMMAND_FILES(ENTRY) \
  ENTRY(world)                               \
  ENTRY(building)                            \
  ENTRY(selection)                           \
  ENTRY(history)                             \
  ENTRY(player)                              \
  ENTRY(entities)                            \
  ENTRY(company)                             \
  ENTRY(members)

#define TERRAPIN_DECLARE_SERVER_COMMANDS(name) std::span<const ServerCommand> name##_commands();
TERRAPIN_SERVER_COMMAND_FILES(TERRAPIN_DECLARE_SERVER_COMMANDS)

namespace {

std::vector<ServerCommand> list_server_commands() {
#define TERRAPIN_LIST_SERVER_COMMANDS(name) name##_commands(),
  std::vector<ServerCommand> all;
  for (const std::span<const ServerCommand> commands :
       {TERRAPIN_SERVER_COMMAND_FILES(TERRAPIN_LIST_SERVER_COMMANDS)}) {
    all.insert(all.end(), commands.begin(), commands.end());
  }
  return all;
}

// Those that can undo others' work, or change who may do what. An invitation is a secret.
void log_command(const Caller& caller, const ServerCommand& command,
                 std::span<const std::string> words) {
  if (command.role == Role::owner || command.name == "unclaim") {
    const std::vector<std::string> shown(
        words.begin(), command.name == "revoke" ? words.begin() + 1 : words.end());
    caller.server.log_act(caller.player, join(shown, " "));
  }
}

}  // namespace

std::vector<CommandInfo> describe_server_commands() {
  std::vector<CommandInfo> all;
  for (const ServerCommand& command : list_server_commands()) {
    all.push_back({std::string(command.name), std::string(command.usage),
                   std::string(command.meaning), command.role, CommandInfo::Side::server});
  }
  return all;
}

Result<Reply> run_command(Caller& caller, std::span<const std::string> words) {
  static const std::vector<ServerCommand> commands = list_server_commands();
  static const std::vector<CommandInfo> descriptions = describe_server_commands();
  return find_command(descriptions, words.empty() ? "" : words.front()).and_then([&](int index) {
    return check_role(caller.player.role, commands[index].role).and_then([&] {
      Arguments arguments(caller.level().content(), caller.level().world().limits(), caller.player,
                          words.subspan(1));
      Result<Reply> reply = commands[index].run(caller, arguments);
      if (reply) {
        log_command(caller, commands[index], words);
      }
      return arguments.check_count(descriptions[index]).and_then([&] { return std::move(reply); });
    });
  });
}

}  // namespace terrapin::game
