#include "tools/single_player.hpp"

#include "server/local_connection.hpp"

namespace terrapin::game {

ServerOptions server_options_of(const GameOptions& options) {
  const Settings& settings = options.settings;
  SaveOptions save = options.save;
  save.threads = settings.threads;
  return {.world = options.world,
          .seed = options.seed,
          .generator = options.generator,
          .seed_if_none = options.seed_if_none,
          .base = options.base,
          .save = std::move(save),
          .packs = options.packs,
          .rules = settings.rules,
          .threads = settings.threads,
          .simd = settings.simd,
          .saves_on_leaving = options.saves_on_leaving,
          .at = options.at,
          .history_days = settings.history_days,
          .backups = {options.backup_folder, settings.backup_count, settings.backup_mebibytes,
                      std::chrono::seconds(std::llround(60 * settings.backup_minutes))},
          .simulated_cells = settings.simulated_metres,
          .hosting = {settings.listen, settings.address, settings.most_players,
                      settings.command_cells, settings.claim_cells}};
}

Result<SinglePlayer> SinglePlayer::open(const GameOptions& options) {
  const Result<std::shared_ptr<Server>> server = Server::open(server_options_of(options));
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
