#include "protocol/wire/network.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <asio/basic_socket_acceptor.hpp>
#include <asio/connect.hpp>
#include <asio/ip/tcp.hpp>
#include <asio/local/stream_protocol.hpp>
#include <asio/steady_timer.hpp>
#include <list>
#include <thread>
#include "protocol/wire/socket_link.hpp"

namespace terrapin::game::wire {
namespace {

using Acceptor = asio::basic_socket_acceptor<asio::generic::stream_protocol>;
using Endpoint = asio::generic::stream_protocol::endpoint;
using LinkPointer = std::shared_ptr<SocketLink>;
using namespace std::chrono_literals;

constexpr auto most_lingering = 500ms;

// A socket's path may have only 107 bytes, so it is named through its open folder.
class SocketPath {
 public:
  explicit SocketPath(const std::filesystem::path& path)
      : folder_(open(path.parent_path().c_str(), O_PATH | O_CLOEXEC)),
        short_(fmt::format("/proc/self/fd/{}/{}", folder_, path.filename().string())) {}
  ~SocketPath() { close(folder_); }
  SocketPath(const SocketPath&) = delete;
  SocketPath& operator=(const SocketPath&) = delete;

  Endpoint endpoint() const { return asio::local::stream_protocol::endpoint(short_); }

 private:
  int folder_;
  std::string short_;
};

Address address_of(const Endpoint& generic) {
  asio::ip::tcp::endpoint endpoint;
  std::memcpy(endpoint.data(), generic.data(), std::min(generic.size(), endpoint.capacity()));
  return {endpoint.address().to_string(), endpoint.port()};
}

asio::ssl::context make_context(const Key& key) {
  asio::ssl::context context(asio::ssl::context::tlsv13);
  key.use_in(context.native_handle());
  return context;
}

}  // namespace

struct Network::Parts : Hub {
  struct Listener {
    Acceptor acceptor;
    std::optional<asio::ssl::context> context;  ///< A local socket has none.
    std::size_t most_bytes;
    bool is_accepting = false;
  };

  void accept(Listener& listener) {
    listener.is_accepting = true;
    listener.acceptor.async_accept([&](std::error_code error, SocketLink::Socket socket) {
      listener.is_accepting = false;
      if (!error) {  // otherwise, as when files have run out, it is tried again in a second
        greet(listener, std::make_shared<SocketLink>(*this, std::move(socket), listener.most_bytes,
                                                     listener.context.has_value()));
        accept(listener);
      }
    });
  }

  void greet(Listener& listener, const LinkPointer& link) {
    links.push_back(link);
    if (!listener.context) {
      link->address = "the local socket";
      arrive(link);
      return;
    }
    std::error_code ignored;
    link->address = address_of(link->socket.remote_endpoint(ignored)).text();
    std::erase_if(handshakes,
                  [](const LinkPointer& each) { return each->is_started() || each->has_ended(); });
    if (handshakes.size() >= most_handshakes) {
      handshakes.front()->end(asio::error::timed_out);
    }
    handshakes.push_back(link);
    shake_hands(link, *listener.context, asio::ssl::stream_base::server,
                [this, link] { arrive(link); });
  }

  void arrive(const LinkPointer& link) {
    link->start();
    std::unique_lock lock(mutex);
    if (arrivals.size() < most_handshakes * 4) {
      arrivals.push_back(link);
      lock.unlock();
      note_news();
    } else {
      lock.unlock();
      link->end(asio::error::timed_out);  // nobody is taking them
    }
  }

  static void shake_hands(const LinkPointer& link, asio::ssl::context& context,
                          asio::ssl::stream_base::handshake_type side, std::function<void()> then) {
    std::error_code ignored;
    std::ignore = link->socket.set_option(asio::ip::tcp::no_delay(true), ignored);
    link->tls.emplace(link->socket, context);
    link->tls->async_handshake(side, [link, next = std::move(then)](std::error_code error) {
      if (error) {
        link->end(error);
        return;
      }
      link->key = peer_fingerprint(link->tls->native_handle());
      next();
    });
  }

  // Tries each of the endpoints in turn.
  static void dial(const LinkPointer& link, const std::vector<Endpoint>& endpoints, const Key& key,
                   const std::string& fingerprint) {
    const auto check_key = [link, fingerprint] {
      link->key == fingerprint
          ? link->start()
          : link->end(Error{"its key is not the invitation's, so it is another server, or someone "
                            "in between",
                            ErrorKind::invalid});
    };
    asio::async_connect(link->socket, endpoints, [=](std::error_code error, const Endpoint&) {
      if (error || link->has_ended()) {
        link->end(error);
        return;
      }
      asio::ssl::context context = make_context(key);  // the stream keeps what it needs of it
      shake_hands(link, context, asio::ssl::stream_base::client, check_key);
    });
  }

  Result<Endpoint> listen(const Endpoint& endpoint, std::optional<asio::ssl::context> context,
                          std::size_t most_bytes) try {
    auto listener =
        std::make_shared<Listener>(Acceptor(io, endpoint), std::move(context), most_bytes);
    Endpoint bound = listener->acceptor.local_endpoint();
    asio::post(io, [this, listener] { accept(*listeners.emplace_back(listener)); });
    return bound;
  } catch (const std::system_error& error) {
    return fail(error.code() == asio::error::address_in_use ? ErrorKind::in_use : ErrorKind::io,
                error.code().message());
  }

  LinkPointer add_outgoing(std::size_t most_bytes) {
    auto link = std::make_shared<SocketLink>(*this, SocketLink::Socket(io), most_bytes, false);
    asio::post(io, [this, link] { links.push_back(link); });
    return link;
  }

  void check_health() {
    std::erase_if(links, [](const LinkPointer& link) { return link->has_ended(); });
    for (const LinkPointer& link : links) {
      link->check_health();
    }
    for (const std::shared_ptr<Listener>& listener : listeners) {
      if (!listener->is_accepting) {
        accept(*listener);
      }
    }
    timer.expires_after(1s);
    timer.async_wait([this](std::error_code error) { error ? void() : check_health(); });
  }

  void stop_when_quiet(Time deadline) {
    if (std::ranges::all_of(links, &SocketLink::has_ended) ||
        std::chrono::steady_clock::now() > deadline) {
      io.stop();
      return;
    }
    timer.expires_after(1ms);
    timer.async_wait([this, deadline](std::error_code) { stop_when_quiet(deadline); });
  }

  std::vector<std::shared_ptr<Link>> arrivals;  ///< Under the mutex. The rest is the thread's.
  std::vector<LinkPointer> links;
  std::vector<LinkPointer> handshakes;
  std::vector<std::shared_ptr<Listener>> listeners;
  asio::ip::tcp::resolver resolver{io};
  asio::steady_timer timer{io};
  std::jthread thread;
};

Network::Network() : parts_(std::make_unique<Parts>()) {
  parts_->check_health();
  parts_->thread = std::jthread([parts = parts_.get()] { parts->io.run(); });
}

// NOLINTNEXTLINE(bugprone-exception-escape): posting fails only for lack of memory
Network::~Network() {
  asio::post(parts_->io, [parts = parts_.get()] {
    for (const LinkPointer& link : parts->handshakes) {
      link->is_started() ? void() : link->end(asio::error::eof);
    }
    parts->stop_when_quiet(std::chrono::steady_clock::now() + most_lingering);
  });
  parts_->thread.join();
}

Result<Address> Network::listen(const Address& address, const Key& key, std::size_t most_bytes) {
  std::error_code error;
  const auto found = asio::ip::tcp::resolver(parts_->io)
                         .resolve(address.host, std::to_string(address.port),
                                  asio::ip::tcp::resolver::passive, error);
  return (error ? fail(ErrorKind::io, error.message())
                : parts_->listen(found.begin()->endpoint(), make_context(key), most_bytes))
      .map(address_of)
      .map_error([&](const Error& cause) {
        return Error{fmt::format("cannot listen on {}: {}", address.text(), cause.message),
                     cause.kind};
      });
}

Result<> Network::listen_locally(const std::filesystem::path& socket, std::size_t most_bytes) {
  unlink(socket.c_str());
  return parts_->listen(SocketPath(socket).endpoint(), std::nullopt, most_bytes)
      .map([&](const Endpoint&) { chmod(socket.c_str(), S_IRUSR | S_IWUSR); })
      .map_error([&](const Error& cause) {
        return Error{fmt::format("cannot listen on '{}': {}", socket.string(), cause.message),
                     cause.kind};
      });
}

std::vector<std::shared_ptr<Link>> Network::take_arrivals() {
  const std::scoped_lock lock(parts_->mutex);
  return std::exchange(parts_->arrivals, {});
}

std::shared_ptr<Link> Network::connect(const Address& address, const Key& key,
                                       std::string fingerprint, std::size_t most_bytes) {
  using Found = asio::ip::tcp::resolver::results_type;
  const LinkPointer link = parts_->add_outgoing(most_bytes);
  const auto dial = [link, key, wanted = std::move(fingerprint)](std::error_code error,
                                                                 const Found& found) {
    std::vector<Endpoint> endpoints;
    for (const auto& entry : found) {
      endpoints.emplace_back(entry.endpoint());
    }
    error || link->has_ended() ? link->end(error) : Parts::dial(link, endpoints, key, wanted);
  };
  asio::post(parts_->io, [parts = parts_.get(), address, dial] {
    parts->resolver.async_resolve(address.host, std::to_string(address.port),
                                  asio::ip::tcp::resolver::numeric_service, dial);
  });
  return link;
}

std::shared_ptr<Link> Network::connect_locally(const std::filesystem::path& socket,
                                               std::size_t most_bytes) {
  const LinkPointer link = parts_->add_outgoing(most_bytes);
  asio::post(parts_->io, [link, socket] {
    link->socket.async_connect(SocketPath(socket).endpoint(), [link](std::error_code error) {
      error ? link->end(error) : link->start();
    });
  });
  return link;
}

bool Network::wait_for_news(Time until) {
  std::unique_lock lock(parts_->mutex);
  parts_->news.wait_until(lock, until, [&] { return parts_->has_news; });
  return std::exchange(parts_->has_news, false);
}

std::int64_t Network::bytes_sent() const {
  return parts_->bytes_sent;
}

std::int64_t Network::bytes_received() const {
  return parts_->bytes_received;
}

}  // namespace terrapin::game::wire
