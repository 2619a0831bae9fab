// A server on a thread of its own, and players who join it over loopback.
#pragma once

#include <mutex>
#include "client/remote/known_servers.hpp"
#include "client/remote/remote_connection.hpp"
#include "network/proxy.hpp"
#include "rules/wire_bounds.hpp"
#include "server/hosting/host.hpp"
#include "server/hosting/serving.hpp"
#include "server/play.hpp"
#include "support/process.hpp"

namespace terrapin::test {

using testing::ElementsAre;
using testing::IsEmpty;
using testing::Not;

struct Remote {
  explicit Remote(std::unique_ptr<RemoteConnection> own)
      : connection(*own), client(std::move(own), flat_options().settings) {}

  std::string operator()(std::string_view commands) { return run_commands(console, commands); }
  std::string refusal(std::string_view command) { return error_of(console.run(command)); }
  /// In the client's own land.
  std::string sees(BlockPos cell) {
    must(client.land().load({cell, cell}, Readiness::blocks));
    return client.world().blocks().name(client.world().cell_at(cell).block);
  }
  /// It stands still meanwhile.
  bool waits_until(const std::function<bool()>& condition) {
    return eventually([&] {
      (*this)("wait 0.05");
      return condition();
    });
  }
  bool is_told_that(std::string_view words) {
    return eventually([&] {
      client.receive();
      return client.state().connection_trouble.find(words) != std::string::npos;
    });
  }

  RemoteConnection& connection;
  Client client;
  const PlayerState& player = client.player();
  Console console{client};
};

/// One end of a link, which says whatever the test likes.
template <class Incoming>
struct RawEnd {
  template <class Message>
  void send(Message message) {
    link->send(wire::encode(std::move(message)));
    link->flush();
  }
  /// Skips other messages. Nothing if the link ends first.
  template <class Wanted>
  std::optional<Wanted> next() {
    std::optional<Wanted> found;
    eventually([&] {
      while (const std::optional<std::string> bytes = found ? std::nullopt : link->receive()) {
        constexpr wire::Bounds any{1 << 16, 1 << 16, 1 << 16, 1 << 24};
        Incoming message;
        if constexpr (std::is_same_v<Incoming, wire::ToClient>) {
          message = must(wire::decode_to_client(*bytes, any));
        } else {
          message = must(wire::decode_to_server(*bytes, any));
        }
        if (Wanted* own = std::get_if<Wanted>(&message)) {
          found = std::move(*own);
        }
      }
      return found || link->ending();
    });
    return found;
  }

  std::shared_ptr<wire::Link> link;
};
using RawClient = RawEnd<wire::ToClient>;

class Hosted : public testing::Test {
 protected:
  Hosted() {
    options.world = folder / "w";
    options.generator = "flat";
    options.threads = 1;
    options.simulated_cells = 32;
    options.hosting.listen = "127.0.0.1:0";
    options.hosting.log = [this](LogLevel, std::string_view line) {
      log.append(line).push_back('\n');
    };
  }
  ~Hosted() override { stop(); }

  void start() {
    server = must(Server::open(options));
    must(server->open_to_network());
    invitation = must(wire::Invitation::parse(must(server->host()->invite_friends(""))));
    options.hosting.listen = invitation.address.text();
    thread_ = std::jthread([this](const std::stop_token& token) {
      serve_until(*server, [&](std::chrono::nanoseconds) {
        const std::scoped_lock lock(mutex_);
        if (errand_) {
          (*std::exchange(errand_, std::nullopt))();
        }
        return !token.stop_requested();
      });
    });
  }
  void stop() {
    thread_ = {};
    server.reset();
  }
  /// On the server's thread, between two ticks.
  void on_server(std::function<void()> errand) {
    std::unique_lock lock(mutex_);
    std::future<void> done = errand_.emplace(std::move(errand)).get_future();
    lock.unlock();
    done.get();
  }

  const wire::Key& key_of(const std::string& name) {
    return keys.try_emplace(name, wire::Key::make()).first->second;
  }
  Result<std::unique_ptr<Remote>> try_join(const std::string& name, const wire::Invitation& by,
                                           const wire::Key& key) const {
    return RemoteConnection::join({by, name, key, {}, folder / "cache", 1})
        .map([](std::unique_ptr<RemoteConnection> own) {
          return std::make_unique<Remote>(std::move(own));
        });
  }
  std::unique_ptr<Remote> join(const std::string& name, const DelayingProxy* proxy = nullptr) {
    wire::Invitation by = invitation;
    by.address.port = proxy != nullptr ? proxy->port : by.address.port;
    return must(try_join(name, by, key_of(name)));
  }
  /// As `terrapin admin` would.
  std::string admin(std::string_view commands) const {
    const std::unique_ptr<Client> client = must(join_as_console(options.world, {}));
    Console console(*client);
    return run_commands(console, commands);
  }
  wire::Invitation invite(std::string_view words) const {
    return must(wire::Invitation::parse(admin(fmt::format("invite {}", words))));
  }

  RawClient connect_raw(const std::string& name) {
    return {network.connect(invitation.address, key_of(name), invitation.fingerprint,
                            wire::most_from_server)};
  }
  RawClient join_raw(const std::string& name) {
    RawClient raw = connect_raw(name);
    raw.send(wire::Hello{.name = name, .secret = invitation.secret});
    raw.send(wire::Ready{raw.next<wire::Offer>().value().hashes});
    EXPECT_TRUE(raw.next<wire::Entered>());
    return raw;
  }

  TempFolder folder;
  ServerOptions options;
  std::string log;
  std::shared_ptr<Server> server;
  wire::Invitation invitation;
  std::map<std::string, wire::Key> keys;
  wire::Network network;

 private:
  std::mutex mutex_;
  std::optional<std::packaged_task<void()>> errand_;
  std::jthread thread_;
};

}  // namespace terrapin::test
