// Carries messages between programs: by TLS 1.3 over TCP, or over a local socket. A thread of its
// own does all the waiting, so no call here ever does, apart from `wait_for_news`.
#pragma once

#include <chrono>
#include <optional>
#include <vector>

#include "protocol/wire/invitation.hpp"
#include "protocol/wire/keys.hpp"

namespace terrapin::game::wire {

using Time = std::chrono::steady_clock::time_point;

/// In a server's folder.
inline constexpr std::string_view console_socket_name = "console.socket";

/// One connection. One thread uses it, and it must not outlive its Network.
class Link {
 public:
  /// It ends after hearing nothing, or sending nothing of what waits, for this long. An idle link
  /// sends heartbeats by itself.
  static constexpr std::chrono::seconds patience{15};

  virtual ~Link() = default;

  /// It is held back until `flush`, so that many go in one write.
  virtual void send(std::string_view message) = 0;
  virtual void flush() = 0;
  virtual std::size_t unsent_bytes() const = 0;

  /// While much is waiting here, no more is read, and so the other side is slowed.
  virtual std::optional<std::string> receive() = 0;
  /// A longer one ends the link before it is read.
  virtual void allow_messages_of(std::size_t bytes) = 0;

  /// After what has been sent.
  virtual void close() = 0;
  /// Why it has ended, once it has and all its messages have been taken. The kind is `io`, unless
  /// the other side was at fault.
  virtual std::optional<Error> ending() const = 0;

  /// For one that has arrived. A local one has no key.
  virtual const std::string& peer_key() const = 0;
  virtual const std::string& peer_address() const = 0;
  /// With what TLS adds.
  virtual std::int64_t bytes_received() const = 0;
};

class Network {
 public:
  /// Beyond this many at once, the oldest is dropped. Each has `Link::patience`.
  static constexpr std::size_t most_handshakes = 256;
  /// What is read from one arrival in a second. More has to wait.
  static constexpr int most_messages_a_second = 1000;
  static constexpr std::size_t most_bytes_a_second = 8 << 20;

  Network();
  /// It gives the links that were closed a moment to send what they have.
  ~Network();
  Network(const Network&) = delete;
  Network& operator=(const Network&) = delete;

  /// Gives the port too, if that was 0. Arrivals may send messages of `most_bytes`.
  [[nodiscard]] Result<Address> listen(const Address& address, const Key& key,
                                       std::size_t most_bytes);
  /// For this user alone. It replaces a socket that was left behind.
  [[nodiscard]] Result<> listen_locally(const std::filesystem::path& socket,
                                        std::size_t most_bytes);
  /// Those whose handshake has finished.
  std::vector<std::shared_ptr<Link>> take_arrivals();

  /// Nothing is sent to a server that has another key than the one with that fingerprint.
  std::shared_ptr<Link> connect(const Address& address, const Key& key, std::string fingerprint,
                                std::size_t most_bytes);
  std::shared_ptr<Link> connect_locally(const std::filesystem::path& socket,
                                        std::size_t most_bytes);

  /// Until something has arrived or ended since the last call. False if the time came first.
  bool wait_for_news(Time until);
  /// Of messages, over all links.
  std::int64_t bytes_sent() const;
  std::int64_t bytes_received() const;

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace terrapin::game::wire
