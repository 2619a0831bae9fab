#include "client/commands/command.hpp"

namespace terrapin::game {

// Each name is a file of this folder, which has a function NAME_commands. `help` lists them in this
// order.
#define TERRAPIN_CLIENT_COMMAND_FILES(ENTRY) \
  ENTRY(actions)                             \
  ENTRY(files)                               \
  ENTRY(land)                                \
  ENTRY(path)                                \
  ENTRY(controls)                            \
  ENTRY(help)

#define TERRAPIN_DECLARE_CLIENT_COMMANDS(name) std::span<const ClientCommand> name##_commands();
TERRAPIN_CLIENT_COMMAND_FILES(TERRAPIN_DECLARE_CLIENT_COMMANDS)

std::span<const ClientCommand> all_client_commands() {
#define TERRAPIN_LIST_CLIENT_COMMANDS(name) name##_commands(),
  static const std::vector<ClientCommand> all = [] {
    std::vector<ClientCommand> joined;
    for (const std::span<const ClientCommand> commands :
         {TERRAPIN_CLIENT_COMMAND_FILES(TERRAPIN_LIST_CLIENT_COMMANDS)}) {
      joined.insert(joined.end(), commands.begin(), commands.end());
    }
    return joined;
  }();
  return all;
}

}  // namespace terrapin::game
