// The server's end of one connection: a player, and their jobs that are waiting for land.
#pragma once

#include <list>
#include "protocol/snapshot.hpp"
#include "server/loader.hpp"
#include "server/saving/saved_player.hpp"

namespace terrapin::game {

class Server;

struct JoinOptions {
  std::string name;  ///< Empty for the owner of a local world.
  Role role = Role::owner;
  /// For a local script: each job is finished at once, however long its land takes.
  bool waits_for_land = false;
  Seat seat = Seat::local;
};

class Session {
 public:
  static constexpr std::size_t most_jobs = 64;
  static constexpr std::size_t most_disk_work = 4;
  /// How far from the player a snapshot has entities and other players. Nothing is drawn further
  /// off.
  static constexpr double snapshot_metres = 160;

  /// Use Server::join.
  Session(Server& server, const JoinOptions& options, ViewerId own_viewer_id);

  /// Parts that are out of range are clamped or ignored.
  void take(const Input& input);
  /// Its answer is among the player's events, at once or after a later `run_jobs`.
  void take(ActionId id, Action action);
  /// Those whose land has come, in order. It first makes a job of a portal that the player has
  /// stepped into.
  void run_jobs();
  bool has_jobs() const { return !jobs_.empty() || !held_answers_.empty(); }
  /// Some land has failed to load. The waiting job may never get its own, so it now finds out.
  void note_failed_load();

  /// For their answers. Take them before it ends, or that waits for the disk.
  std::vector<DiskWork> take_disk_work();
  /// How long its actions have taken since the last call.
  std::chrono::nanoseconds take_busy_time() { return std::exchange(busy_time_, {}); }

  void write_snapshot(Snapshot& snapshot) const;
  /// Hands the player to the file. It never waits.
  void remember();

  Player player;
  SavedPlayer saved;
  const ViewerId viewer_id;

 private:
  using Work = std::function<Result<Answer>(Loader&)>;
  struct Job {
    Job(ActionId own_id, Work own_work, bool waits)
        : id(own_id), work(std::move(own_work)), loader(waits) {}

    ActionId id;  ///< 0 for a portal, which no action asked for.
    Work work;
    Loader loader;
    bool is_undo = false;  ///< Or redo.
  };

  void start_job(ActionId id, Action action);
  void start_portal_job(BlockPos portal);
  void finish_ready_jobs();
  void finish_disk_work();

  Server& server_;
  bool waits_for_land_;
  std::list<Job> jobs_;
  std::list<std::pair<DiskWork, events::Answered>> held_answers_;
  std::chrono::nanoseconds busy_time_{};
};

}  // namespace terrapin::game
