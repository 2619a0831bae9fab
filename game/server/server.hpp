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
#include "server/backups.hpp"
#include "server/levels.hpp"
#include "server/session.hpp"
#include "server/spawn.hpp"

namespace terrapin::game {

struct ServerOptions {
  std::filesystem::path world;  ///< Empty: in memory.
  /// These two make a new world, and must agree with an existing one.
  std::optional<std::string> seed;
  std::optional<std::string> generator;
  std::uint64_t seed_if_none = 1;
  std::vector<std::filesystem::path> packs;
  GameRules rules;
  int threads = 0;
  Simd simd = Simd::best;
  bool saves_on_leaving = true;  ///< False for a tool that only looks.
  /// A step's number or a checkpoint's name: the world as it was then, which cannot be changed.
  std::optional<std::string> at;
  double history_days = 0;  ///< Older history is dropped as the world opens; 0 keeps it for good.
  BackupPolicy backups;
};

class Server {
 public:
  [[nodiscard]] static Result<std::shared_ptr<Server>> open(const ServerOptions& options);
  /// Use `open`.
  Server(const ServerOptions& options, std::shared_ptr<const GameContent> content,
         const std::shared_ptr<WorldFile>& file, Dimensions dimensions, Clock saved_clock);

  /// Where the player left off, or else at the spawn. The first who needs that waits for its
  /// search. The session lasts until `leave`.
  [[nodiscard]] Result<Session*> join(const JoinOptions& options);
  void leave(Session& session);
  /// In the order in which they joined.
  std::span<const std::unique_ptr<Session>> sessions() const { return sessions_; }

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
  /// These two count from the opening.
  std::int64_t ticks() const { return ticks_; }
  double seconds() const { return seconds_; }

  Levels levels;
  GameRules rules;
  Clock clock;

 private:
  [[nodiscard]] Result<> place_player(Session& session);
  [[nodiscard]] Result<> place_at_spawn(Player& player);
  void remember_clock();
  void follow_backups();

  std::shared_ptr<const GameContent> content_;
  std::filesystem::path path_;
  bool saves_on_leaving_;
  Clock remembered_clock_;
  AutomaticBackups backups_;
  std::optional<Spawn> spawn_;
  std::vector<std::unique_ptr<Session>> sessions_;
  ViewerId next_viewer_id_ = 0;
  std::int64_t ticks_ = 0;
  double seconds_ = 0;
};

}  // namespace terrapin::game
