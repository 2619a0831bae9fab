// A server's side of the network: who is listening, who is joining and who is playing from afar.
// Its files are in a private folder beside the world.
#pragma once

#include "server/hosting/peer.hpp"
#include "server/hosting/reception.hpp"

namespace terrapin::game {

/// Since it opened.
struct HostCounts {
  std::int64_t joins = 0;
  std::int64_t refusals = 0;
  std::int64_t drops = 0;  ///< For breaking the protocol or its limits.
};

class Host {
 public:
  /// Use Server::open_to_network.
  [[nodiscard]] static Result<std::unique_ptr<Host>> open(Server& server);
  Host(Server& server, std::filesystem::path folder, std::string fingerprint, Roster roster,
       Reception reception);

  const wire::Address& listening() const { return listening_; }
  std::string link_for(const Invite& invite) const;
  /// The standing invitation. From now on all name `address`, unless that is empty.
  [[nodiscard]] Result<std::string> invite_friends(std::string_view address);
  Roster& roster() { return roster_; }
  /// It takes effect at once on one who is playing.
  [[nodiscard]] Result<> change_member(std::string_view name,
                                       const std::function<void(Member&)>& change);
  /// In the server's own folder. Anything but a plain name is refused.
  [[nodiscard]] Result<std::filesystem::path> place_for_backup(std::string_view name) const;
  void log(LogLevel level, std::string_view line) const;

  /// Lets people in, and carries out the orders that have come.
  void listen();
  /// Sends the answers to those.
  void answer() { send_news(false); }
  /// Each network tick: sends all that has happened.
  void publish();
  void dismiss_all(std::string_view reason);

  /// Until there may be something to `listen` to or to `answer`. False if the time came first.
  bool wait_for_news(wire::Time until);
  const wire::Network& network() const { return network_; }
  const HostCounts& counts() const { return counts_; }

 private:
  [[nodiscard]] Result<> set_address(std::string_view text);
  Peer* find_peer(std::string_view name);
  [[nodiscard]] Result<> check_room(const std::string& name);
  void let_in(Reception::Visitor visitor);
  void apply(const std::string& name, const Member& member);
  void part_with(Peer& peer, const Error& why);
  void hear_peers();
  void send_news(bool is_tick);
  void watch_the_disk();

  Server& server_;
  std::filesystem::path folder_;
  std::string fingerprint_;
  wire::Address listening_;
  wire::Address address_;
  Roster roster_;
  HostCounts counts_;
  std::chrono::nanoseconds hearing_time_{};  // in this network tick
  bool has_disk_trouble_ = false;
  wire::Network network_;
  Reception reception_;
  FeedsByLevel feeds_;
  std::list<Peer> peers_;
};

}  // namespace terrapin::game
