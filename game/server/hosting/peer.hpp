// The server's end of the link to one remote player: it carries out their orders at the pace that
// time allows, and sends them their news.
#pragma once

#include "server/hosting/land_feed.hpp"
#include "server/hosting/sight_feed.hpp"
#include "server/server.hpp"

namespace terrapin::game {

/// For all the remote players in one level.
struct LevelFeeds {
  explicit LevelFeeds(std::shared_ptr<Level> level) : land(std::move(level)) {}

  LandFeed land;
  Sights sights;
};
using FeedsByLevel = std::map<const Level*, LevelFeeds>;

class Peer {
 public:
  /// After a delay on the way, a client may catch up by this much.
  static constexpr double most_catching_up_seconds = 5;
  /// The share of the server's time that one player's actions may take, after a first burst. Each
  /// counts as `least_action_time` at least.
  static constexpr int busy_share_divisor = 10;
  static constexpr std::chrono::milliseconds busy_burst{100};
  static constexpr std::chrono::microseconds least_action_time{500};
  /// With more than this unsent, the client is dropped.
  static constexpr std::size_t most_unsent_bytes = wire::most_from_server + (8 << 20);

  /// The session is left when it ends.
  Peer(Server& server, Session& session, std::shared_ptr<wire::Link> link, FeedsByLevel& feeds);
  ~Peer();
  Peer(const Peer&) = delete;
  Peer& operator=(const Peer&) = delete;

  Player& player() const { return session_.player; }

  /// A failure of these two says why the player must go.
  [[nodiscard]] Result<> listen(wire::Time now);
  /// After the land's changes have been sent. Between ticks, it sends only if an answer is waiting.
  [[nodiscard]] Result<> send_news(bool is_tick);
  void say_farewell(std::string reason, bool may_rejoin);

 private:
  bool may_obey(const wire::Orders& orders, wire::Time now) const;
  void obey(wire::Orders& orders, wire::Time now);
  void take_action(wire::Orders& orders);
  void follow_level();
  wire::Progress make_progress(bool has_self);
  void send_conditions();
  void send_events();
  void send(const wire::ToClient& message) { link_->send(wire::encode(message)); }

  Server& server_;
  Session& session_;
  std::shared_ptr<wire::Link> link_;
  FeedsByLevel& all_feeds_;
  LevelFeeds* feeds_ = nullptr;
  std::optional<LandFeed::Watcher> watcher_;
  SightFeed sights_;

  std::optional<wire::Orders> next_orders_;
  wire::Time next_orders_since_;
  wire::Time moved_until_;  // the time that their ticks have used up
  wire::Time busy_until_;   // and their actions
  std::int64_t obeyed_ = 0;
  std::int64_t acknowledged_ = 0;
  std::uint32_t client_hash_ = 0;  // of the player, as the client has them after the last orders
  std::int64_t next_correction_tick_ = 0;
  int arrivals_ = 0;
  std::vector<ActionId> syncs_;
  std::optional<wire::Conditions> conditions_;  // as last sent
  std::int64_t conditions_tick_ = 0;
};

}  // namespace terrapin::game
