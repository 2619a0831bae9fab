// Stands between clients and a server on loopback, and delays all that passes.
#pragma once

#include <arpa/inet.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <unistd.h>
#include <array>
#include <atomic>
#include <deque>
#include <list>
#include <thread>
#include "terrapin/base/hash.hpp"

namespace terrapin::test {

class Socket {
 public:
  explicit Socket(int own = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0)) : number(own) {
    const int on = 1;
    setsockopt(number, IPPROTO_TCP, TCP_NODELAY, &on, sizeof on);
  }
  ~Socket() { close(number); }
  Socket(const Socket&) = delete;
  Socket& operator=(const Socket&) = delete;

  static sockaddr_in loopback(int port) {
    return {AF_INET, htons(static_cast<std::uint16_t>(port)), {htonl(INADDR_LOOPBACK)}};
  }
  bool connect_to(int port) const {
    const sockaddr_in address = loopback(port);
    return connect(number, reinterpret_cast<const sockaddr*>(&address), sizeof address) == 0;
  }
  void write(std::string_view bytes) const {
    send(number, bytes.data(), bytes.size(), MSG_NOSIGNAL);
  }
  /// Until the other side hangs up.
  std::string read_all() const {
    std::string all;
    std::array<char, 4096> some{};
    for (ssize_t count = 0; (count = recv(number, some.data(), some.size(), 0)) > 0;) {
      all.append(some.data(), count);
    }
    return all;
  }

  int number;
};

class DelayingProxy {
 public:
  /// Each way takes half of the round trip, give or take the jitter.
  DelayingProxy(int server_port, int round_trip_ms, int jitter_ms)
      : server_port_(server_port), delay_ms_(round_trip_ms / 2), jitter_ms_(jitter_ms) {
    sockaddr_in address = Socket::loopback(0);
    socklen_t size = sizeof address;
    if (bind(listener_.number, reinterpret_cast<sockaddr*>(&address), size) != 0 ||
        listen(listener_.number, 16) != 0 ||
        getsockname(listener_.number, reinterpret_cast<sockaddr*>(&address), &size) != 0) {
      throw std::runtime_error("the proxy cannot listen");
    }
    port = ntohs(address.sin_port);
    thread_ = std::jthread([this](const std::stop_token& stop) {
      while (!stop.stop_requested()) {
        relay();
      }
    });
  }

  /// Ends every connection, and loses what was on its way.
  void cut() {
    must_cut_ = true;
    must_cut_.wait(true);
  }

  int port = 0;
  std::atomic<bool> holds_back = false;  ///< Nothing is passed on meanwhile.

 private:
  using Time = std::chrono::steady_clock::time_point;
  struct Pair {
    explicit Pair(int accepted) : ends{Socket(accepted), Socket()} {}

    std::array<Socket, 2> ends;
    std::array<std::deque<std::pair<Time, std::string>>, 2> heard;  // an empty one is the end
  };

  // False once it has ended.
  bool relay_from(Pair& pair, int side) {
    const Time now = std::chrono::steady_clock::now();
    auto& heard = pair.heard[side];
    std::array<char, 1 << 14> bytes{};
    const bool has_ended = !heard.empty() && heard.back().second.empty();
    if (const ssize_t count =
            has_ended ? -1 : recv(pair.ends[side].number, bytes.data(), bytes.size(), MSG_DONTWAIT);
        count >= 0) {
      heard.emplace_back(
          now + std::chrono::milliseconds(delay_ms_ + dice_.between(-jitter_ms_, jitter_ms_)),
          std::string(bytes.data(), count));
    }
    for (; !holds_back && !heard.empty() && heard.front().first <= now; heard.pop_front()) {
      if (heard.front().second.empty()) {
        return false;
      }
      pair.ends[1 - side].write(heard.front().second);
    }
    return true;
  }

  void relay() {
    if (pollfd waiting{listener_.number, POLLIN};
        poll(&waiting, 1, 1) > 0 &&
        !pairs_.emplace_back(accept4(listener_.number, nullptr, nullptr, SOCK_CLOEXEC))
             .ends[1]
             .connect_to(server_port_)) {
      pairs_.pop_back();
    }
    pairs_.remove_if([&](Pair& pair) { return !relay_from(pair, 0) || !relay_from(pair, 1); });
    if (must_cut_) {
      pairs_.clear();
      must_cut_ = false;
      must_cut_.notify_all();
    }
  }

  int server_port_;
  int delay_ms_;
  int jitter_ms_;
  Dice dice_{1};
  Socket listener_;
  std::list<Pair> pairs_;
  std::atomic<bool> must_cut_ = false;
  std::jthread thread_;
};

}  // namespace terrapin::test
