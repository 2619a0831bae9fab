#include "tools/single_player.hpp"

#include "server/local_connection.hpp"

namespace terrapin::game {

Result<SinglePlayer> SinglePlayer::open(const GameOptions& options) {
  const Result<std::shared_ptr<Server>> server =
      Server::open({.world = options.world,
                    .seed = options.seed,
                    .generator = options.generator,
                    .seed_if_none = options.seed_if_none,
                    .packs = options.packs,
                    .rules = options.settings.rules,
                    .threads = options.settings.threads,
                    .simd = options.settings.simd,
                    .saves_on_leaving = options.saves_on_leaving,
                    .at = options.at,
                    .history_days = options.settings.history_days,
                    .backups = {options.backup_folder, options.settings.backup_count,
                                options.settings.backup_mebibytes}});
  if (!server) {
    return fail(server.error());
  }
  Result<std::unique_ptr<Connection>> connection =
      connect_locally(*server, {.name = options.name, .waits_for_land = options.waits_for_land});
  if (!connection) {
    return fail(connection.error());
  }
  SinglePlayer game{server->get(),
                    std::make_unique<Client>(std::move(*connection), options.settings)};
  game.client->terminals.may_start_shells = options.allow_shell;
  return game;
}

}  // namespace terrapin::game
