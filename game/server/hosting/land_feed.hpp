// Sends one level's edits to the clients that watch them: every change of the regions near each,
// and the summaries of the far tiles that it sees. A thread of its own reads the file, so no tick
// waits.
#pragma once

#include <deque>
#include <set>
#include <unordered_map>
#include "server/hosting/land_as_edits.hpp"
#include "server/hosting/read_job.hpp"
#include "server/level.hpp"

namespace terrapin::game {

class LandFeed {
 public:
  template <class T>
  using ByTile = std::unordered_map<TilePos, T, wire::TileHash>;

  /// What one client watches. Only the feed looks inside.
  class Watcher {
   public:
    explicit Watcher(wire::Link& link) : link_(link) {}

    /// Whether it has been sent what it asked for since the last call, which should not wait for a
    /// tick.
    bool is_awaited() { return std::exchange(is_awaited_, false); }

   private:
    friend LandFeed;

    struct Region {
      enum class State : std::uint8_t { queued, being_read, live };

      State state = State::queued;
      bool is_outdated = false;       ///< It will need another snapshot after this one.
      std::vector<std::string> held;  ///< Changes that must follow the snapshot.
    };
    struct Tile {
      std::uint64_t sent_hash = 0;
      bool is_owed = false;
    };

    wire::Link& link_;
    ByTile<Region> regions_;
    ByTile<Tile> tiles_;
    std::deque<TilePos> wanted_regions_;
    std::deque<TilePos> wanted_tiles_;
    std::deque<TilePos> owed_tiles_;  // which have changed since they were sent
    std::vector<ActionId> syncs_;
    double spare_bytes_ = 0;  // for those
    bool has_job_ = false;
    bool is_awaited_ = false;
  };

  explicit LandFeed(std::shared_ptr<Level> level);
  ~LandFeed();
  LandFeed(const LandFeed&) = delete;
  LandFeed& operator=(const LandFeed&) = delete;

  Level& level() const { return *level_; }
  bool is_unused() const { return watchers_.empty() && jobs_.empty(); }
  bool has_work() const {
    return !jobs_.empty() || std::ranges::any_of(watchers_, [](const Watcher* each) {
      return !each->syncs_.empty();
    });
  }

  void add(Watcher& watcher) { watchers_.push_back(&watcher); }
  /// It answers the syncs that are waiting.
  void remove(Watcher& watcher);
  /// Fails if that is more than a client may watch.
  [[nodiscard]] Result<> watch(Watcher& watcher, const wire::Watch& change);
  /// Answers the action once the watcher has been sent all that has happened until now.
  [[nodiscard]] Result<> sync(Watcher& watcher, ActionId id);

  /// Sends the changes since the last call, and what has been read; and starts more reading.
  void send();
  /// Each network tick: far tiles that have changed are sent again, as far as a budget allows.
  void renew_tiles();

 private:
  struct Region {
    std::vector<Watcher*> watchers;
    std::vector<ChunkChange> changes;
    bool needs_snapshot = false;
  };
  struct Tile {
    std::vector<Watcher*> watchers;
    int readers = 0;  ///< Jobs.
    bool is_stale = true;
    std::uint64_t hash = 0;  ///< 0 if it has no edits.
    std::string message;
  };
  struct Reading {
    std::unique_ptr<ReadJob> job;
    Watcher* watcher = nullptr;  ///< Null if they have gone, or if it renews tiles for all.
  };

  void note_change(const Box& cells, const ChunkChange* change);
  void unwatch_region(Watcher& watcher, TilePos pos);
  void unwatch_tile(Watcher& watcher, TilePos pos);
  void send_changes(TilePos pos, Region& region);
  static void outdate(Watcher& watcher, TilePos pos);
  std::size_t send_tile(Watcher& watcher, TilePos pos);
  bool can_read_tiles() const;
  void serve(Watcher& watcher);
  void start(Watcher* watcher, wire::Watch::Kind kind, std::vector<TilePos> places);
  static void take_regions(const ReadJob& job, Watcher& watcher);
  void take_tiles(ReadJob& job, Watcher* watcher);
  void make_stale(TilePos pos);
  static void answer_syncs(Watcher& watcher);

  std::shared_ptr<Level> level_;
  std::optional<LandAsEdits> whole_land_;  // if that is another game's
  std::array<ListenerId, 2> listeners_{};
  std::vector<Watcher*> watchers_;
  ByTile<Region> regions_;
  ByTile<Tile> tiles_;
  std::set<TilePos> changed_regions_;
  std::deque<TilePos> stale_tiles_;  // the longest first
  wire::Time next_renewal_;
  std::deque<Reading> jobs_;  // they finish in order
  std::shared_ptr<JobRunner> reader_ = make_thread_pool(1);
};

}  // namespace terrapin::game
