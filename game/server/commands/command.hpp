// A console command that the server runs: one that changes the game, or reads what only the server
// knows.
//
// It reads all its words, asks `done()`, loads its land, and only then acts. It is a job, so it is
// run again from the start if that land had to be waited for.
#pragma once

#include "rules/arguments.hpp"
#include "server/levels.hpp"
#include "server/loader.hpp"

namespace terrapin::game {

class Server;

/// Who gave the command, and what it may reach.
struct Caller {
  Level& level() const { return *player.level; }
  [[nodiscard]] Result<> load(const Box& box) const { return loader.load(level(), box); }

  Player& player;
  Loader& loader;
  Levels& levels;
  Clock& clock;
  Server& server;  ///< Only for commands about other players.
};

struct ServerCommand {
  std::string_view name;
  std::string_view usage;
  Role role;
  Result<Reply> (*run)(Caller&, Arguments&);
  std::string_view meaning;
};

std::vector<CommandInfo> describe_server_commands();
/// The first word is its name.
[[nodiscard]] Result<Reply> run_command(Caller& caller, std::span<const std::string> words);

}  // namespace terrapin::game
