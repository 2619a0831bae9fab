// A console command that the client runs: one for files, shells, pictures, preferences or the land
// as the client has it.
//
// It reads all its words, asks `done()`, and only then acts. It returns a Plan (see
// client/client.hpp): a Reply; or a Request, if it needs the server for part of its work.
#pragma once

#include "client/commands/console.hpp"
#include "rules/arguments.hpp"

namespace terrapin::game {

struct ClientCommand {
  std::string_view name;
  std::string_view usage;
  Role role;  ///< For an early refusal. The server checks each action for itself.
  Result<Plan> (*run)(Console&, Arguments&);
  std::string_view meaning;
};

std::span<const ClientCommand> all_client_commands();

}  // namespace terrapin::game
