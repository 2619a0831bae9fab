// A server and its one client, in this process. This is where the two are joined.
#pragma once

#include "client/client.hpp"
#include "server/server.hpp"

namespace terrapin::game {

struct GameOptions {
  std::filesystem::path world;  ///< Empty: in memory.
  /// These two make a new world, and must agree with an existing one.
  std::optional<std::string> seed;
  std::optional<std::string> generator;
  std::uint64_t seed_if_none = 1;
  std::filesystem::path base;  ///< These two as in ServerOptions.
  SaveOptions save;
  Settings settings;
  bool allow_shell = false;
  std::vector<std::filesystem::path> packs;
  /// As a script does. A window must not, or frames would wait.
  bool waits_for_land = true;
  bool saves_on_leaving = true;         ///< False for a tool that only looks.
  std::string name;                     ///< The player's; empty for the world's owner.
  std::optional<std::string> at;        ///< As in ServerOptions.
  std::filesystem::path backup_folder;  ///< Without one, no automatic backups are made.
};

ServerOptions server_options_of(const GameOptions& options);

struct SinglePlayer {
  [[nodiscard]] static Result<SinglePlayer> open(const GameOptions& options);

  /// The server's own side of the player. After changing that, let the client `receive`.
  Player& player() const { return server->sessions().front()->player; }

  Server* server = nullptr;  ///< It ends with the client.
  std::unique_ptr<Client> client;
};

}  // namespace terrapin::game
