#include "sim/commands/command.hpp"

namespace terrapin::game {

// Each name is a file of this folder, which has a function NAME_commands. `help` lists them in this
// order.
#define TERRAPIN_COMMAND_FILES(ENTRY) \
  ENTRY(world)                        \
  ENTRY(building)                     \
  ENTRY(player)                       \
  ENTRY(entities)                     \
  ENTRY(help)

#define TERRAPIN_DECLARE_COMMANDS(name) std::span<const Command> name##_commands();
TERRAPIN_COMMAND_FILES(TERRAPIN_DECLARE_COMMANDS)

std::vector<Command> all_commands() {
#define TERRAPIN_LIST_COMMANDS(name) name##_commands(),
  std::vector<Command> all;
  for (const std::span<const Command> commands : {TERRAPIN_COMMAND_FILES(TERRAPIN_LIST_COMMANDS)}) {
    all.insert(all.end(), commands.begin(), commands.end());
  }
  return all;
}

}  // namespace terrapin::game
