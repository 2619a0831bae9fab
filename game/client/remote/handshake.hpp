// Joining a server: from the first greeting, through fetching its packs, to being let in.
#pragma once

#include "protocol/wire/codec.hpp"
#include "protocol/wire/network.hpp"

namespace terrapin::game {

struct JoinTarget {
  /// Where the server is, for people.
  std::string describe() const;

  wire::Invitation invitation;
  std::string name;
  std::optional<wire::Key> key;
  /// If there is no key: the local socket of a server, which takes this client as its console.
  std::filesystem::path console_socket;
  std::filesystem::path pack_cache;
  int threads = 0;
  Simd simd = Simd::best;
};

/// A failure of kind `io` may pass, so it is worth trying again.
Error error_of(const wire::Farewell& farewell);

class Handshake {
 public:
  /// It borrows both.
  Handshake(wire::Network& network, const JoinTarget& target);
  ~Handshake();
  Handshake(const Handshake&) = delete;
  Handshake& operator=(const Handshake&) = delete;

  /// It never waits. True once the server has let the player in; the members below are then set.
  [[nodiscard]] Result<bool> advance();

  std::shared_ptr<wire::Link> link;  ///< It is closed at the end, unless it has been taken.
  wire::Offer offer;
  std::optional<Content> content;
  std::shared_ptr<const Generator> climate;
  wire::Joined joined;

 private:
  [[nodiscard]] Result<> take(wire::ToClient& message);
  [[nodiscard]] Result<> fetch_next_pack();

  const JoinTarget& target_;
  wire::Time deadline_;
  std::int64_t bytes_seen_ = 0;
  bool has_offer_ = false;
  bool has_joined_ = false;
  std::vector<std::filesystem::path> packs_;  // those of the offer that are here so far
};

}  // namespace terrapin::game
