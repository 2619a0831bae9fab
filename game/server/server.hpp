// One world being played: its file, its open levels and its players. It needs no window and no GPU.
//
//   const std::shared_ptr<Server> server = must(Server::open({.world = "home.terrapin"}));
//   Client ada(must(connect_locally(server, {.name = "ada"})));
//   server->tick();                    // 120 times a second
//   must(server->update_land());       // each frame
//
// One thread makes every call. Only the dispatch of actions and the sessions see the whole of it;
// all else takes the level or the player that it needs.
#pragma once

#include <filesystem>
#include "server/hosting/chat.hpp"
#include "server/hosting/host_options.hpp"
#include "server/levels.hpp"
#include "server/saving/backups.hpp"
#include "server/saving/world_opening.hpp"
#include "server/session.hpp"
#include "server/spawn.hpp"

namespace terrapin::game {

struct ServerOptions {
  std::filesystem::path world;  ///< Empty: in memory.
  /// These two make a new world, and must agree with an existing one.
  std::optional<std::string> seed;
  std::optional<std::string> generator;
  std::uint64_t seed_if_none = 1;
  /// Another game's save: a new world's land, or where an existing one's has moved.
  std::filesystem::path base;
  SaveOptions save;
  std::vector<std::filesystem::path> packs;
  GameRules rules;
  int threads = 0;
  Simd simd = Simd::best;
  bool saves_on_leaving = true;  ///< False for a tool that only looks.
  /// A step's number or a checkpoint's name: the world as it was then, which cannot be changed.
  std::optional<std::string> at;
  double history_days = 0;  ///< Older history is dropped as the world opens; 0 keeps it for good.
  BackupPolicy backups;
  int simulated_cells = usual_simulated_cells;  ///< Around each player.
  HostOptions hosting;                          ///< For when it is opened to the network.
};

class Host;

class Server {
 public:
  [[nodiscard]] static Result<std::shared_ptr<Server>> open(const ServerOptions& options);
  /// Use `open`.
  Server(const ServerOptions& options, std::shared_ptr<const GameContent> content,
         OpenedWorld world, Clock saved_clock);
  ~Server();
  Server(const Server&) = delete;
  Server& operator=(const Server&) = delete;

  /// Where the player left off, or else at the spawn. The first who needs that waits for its
  /// search. The session lasts until `leave`.
  [[nodiscard]] Result<Session*> join(const JoinOptions& options);
  void leave(Session& session);
  /// In the order in which they joined.
  std::span<const std::unique_ptr<Session>> sessions() const { return sessions_; }
  /// These two leave out consoles.
  std::vector<ListedPlayer> list_players() const;
  [[nodiscard]] Result<Player*> find_player(std::string_view name) const;

  /// Starts to listen, unless it does already.
  [[nodiscard]] Result<> open_to_network();
  /// Tells the remote players why, and lets them go.
  void close_to_network(std::string_view reason);
  /// Null unless it is open to the network.
  /// Writes to the log of an open world that a player did something.
  void log_act(const Player& player, std::string_view act) const;
  Host* host() const { return host_.get(); }
  const HostOptions& hosting() const { return hosting_; }

  /// What a tick does apart from letting time pass: it hears from remote players, and runs the jobs
  /// whose land has come.
  void finish_jobs();
  /// It waits for land only for a player who joined with `waits_for_land`.
  void tick();
  /// Takes in the land that has loaded, in every level, as World::update does.
  [[nodiscard]] Result<> update_land(std::chrono::microseconds patience = {});

  /// Hands the players, the entities and the clock to the file, which commits them soon. It never
  /// waits.
  void autosave();
  /// Returns once everything would survive a power cut.
  [[nodiscard]] Result<> save();

  const GameContent& content() const { return *content_; }
  WorldFile& file() const { return levels.file(); }
  const std::filesystem::path& path() const { return path_; }
  /// Nothing unless its land is another game's save.
  const std::optional<ForeignSave>& base() const { return base_; }
  /// Without the edits.
  const std::shared_ptr<const Generator>& overworld() const { return overworld_; }
  std::span<const std::filesystem::path> packs() const { return packs_; }
  /// These two count from the opening.
  std::int64_t ticks() const { return ticks_; }
  double seconds() const { return seconds_; }

  Levels levels;
  GameRules rules;
  Clock clock;
  Chat chat;

 private:
  [[nodiscard]] Result<> find_the_spawn();
  [[nodiscard]] Result<> place_player(Session& session);
  [[nodiscard]] Result<> place_at_spawn(Player& player);
  void remember_clock();
  void autosave_in_turn();
  void follow_backups();

  std::shared_ptr<const GameContent> content_;
  std::filesystem::path path_;
  std::optional<ForeignSave> base_;
  std::shared_ptr<const Generator> overworld_;
  bool saves_on_leaving_;
  Clock remembered_clock_;
  AutomaticBackups backups_;
  std::optional<Spawn> spawn_;
  std::vector<std::unique_ptr<Session>> sessions_;
  ViewerId next_viewer_id_ = 0;
  std::int64_t ticks_ = 0;
  double seconds_ = 0;
  std::vector<DiskWork> orphaned_work_;  // of players who have left
  std::vector<std::filesystem::path> packs_;
  HostOptions hosting_;
  std::unique_ptr<Host> host_;
};

}  // namespace terrapin::game
