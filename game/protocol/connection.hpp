// All that joins a client to a server. Inputs and actions go one way; events and snapshots come
// back. server/local_connection.hpp is the one for a server in the same process, and
// client/remote/remote_connection.hpp the one over a network.
#pragma once

#include <filesystem>
#include "protocol/events.hpp"
#include "protocol/input.hpp"
#include "protocol/land_view.hpp"
#include "protocol/snapshot.hpp"

namespace terrapin::game {

/// The player leaves when it ends. One thread uses it.
class Connection {
 public:
  virtual ~Connection() = default;

  virtual const Welcome& welcome() const = 0;

  virtual void send(const Input& input) = 0;
  virtual void send(ActionId id, Action action) = 0;
  /// Brings the snapshot up to date, and appends the new events. It never waits.
  virtual void receive(Snapshot& snapshot, std::vector<Event>& events) = 0;
  /// Of the level that the player is in. Ask again after each events::Arrived.
  virtual std::unique_ptr<LandView> view_land() = 0;

  /// Lets one tick pass. A server in this process has no clock but this, and so can be paused. It
  /// ticks for all its players, so only one of them, or else the server's owner, may call this.
  /// Over a network, it is the player's own tick that passes.
  virtual void tick() = 0;
  /// Lets the jobs finish whose land has come, as a tick does; so a menu gets its answer while the
  /// game is paused.
  virtual void finish_jobs() = 0;
  /// Waits a little, for something that may bring an answer.
  virtual void wait_a_moment() = 0;
  /// Whether the connection has been lost, and is being made again.
  virtual bool is_rejoining() const { return false; }
  /// Each frame, as World::update.
  [[nodiscard]] virtual Result<> update_land(std::chrono::microseconds patience) = 0;

  /// Empty for a world in memory. It is no message: only a server in this process shares its files
  /// with the client.
  virtual const std::filesystem::path& world_path() const = 0;
};

}  // namespace terrapin::game
