// A Link over Asio. Only network.cpp includes this, since Asio is slow to compile.
#pragma once

#include <asio/generic/stream_protocol.hpp>
#include <asio/io_context.hpp>
#include <asio/post.hpp>
#include <asio/ssl/stream.hpp>
#include <condition_variable>
#include <deque>
#include <mutex>
#include "protocol/wire/network.hpp"

namespace terrapin::game::wire {

/// What the links of one Network share.
struct Hub {
  void note_news() {
    if (const std::scoped_lock lock(mutex); !std::exchange(has_news, true)) {
      news.notify_one();
    }
  }

  asio::io_context io{1};
  std::mutex mutex;
  std::condition_variable news;
  bool has_news = false;
  std::atomic<std::int64_t> bytes_sent = 0;
  std::atomic<std::int64_t> bytes_received = 0;
};

/// On the wire each message follows its length, in four bytes, lowest first. An empty one is a
/// heartbeat. The overrides are for the owner's thread, and all else for the network's.
class SocketLink final : public Link, public std::enable_shared_from_this<SocketLink> {
 public:
  using Socket = asio::generic::stream_protocol::socket;

  SocketLink(Hub& hub, Socket own_socket, std::size_t most_bytes, bool is_throttled)
      : socket(std::move(own_socket)),
        hub_(hub),
        most_bytes_(most_bytes),
        is_throttled_(is_throttled) {}

  void send(std::string_view message) override {
    for (std::size_t i = 0; i < length_bytes; ++i) {
      held_.push_back(static_cast<char>(message.size() >> (8 * i)));
    }
    held_.append(message);
  }
  void flush() override {
    if (held_.empty()) {
      return;
    }
    unsent_ += held_.size();
    const std::scoped_lock lock(mutex_);
    if (outbox_.empty()) {
      outbox_ = std::exchange(held_, {});
      later(&SocketLink::write);
    } else {
      outbox_ += std::exchange(held_, {});
    }
  }
  std::size_t unsent_bytes() const override { return unsent_ + held_.size(); }

  std::optional<std::string> receive() override {
    const std::scoped_lock lock(mutex_);
    if (inbox_.empty()) {
      return std::nullopt;
    }
    const bool was_full = is_full();
    std::string message = std::move(inbox_.front());
    inbox_.pop_front();
    inbox_bytes_ -= cost_of(message);
    if (was_full && !is_full()) {
      later(&SocketLink::read);
    }
    return message;
  }
  void allow_messages_of(std::size_t bytes) override {
    if (const std::scoped_lock lock(mutex_); std::exchange(most_bytes_, bytes) != bytes) {
      later(&SocketLink::read);
    }
  }

  void close() override {
    flush();
    later(&SocketLink::start_closing);
  }
  std::optional<Error> ending() const override {
    const std::scoped_lock lock(mutex_);
    return inbox_.empty() ? ending_ : std::nullopt;
  }

  const std::string& peer_key() const override { return key; }
  const std::string& peer_address() const override { return address; }
  std::int64_t bytes_received() const override { return bytes_received_; }

  /// Once it is connected, and any handshake is done.
  void start() {
    is_started_ = true;
    seconds_silent_ = 0;
    read();
    write();
  }
  void end(Error why) {
    if (std::error_code ignored; !std::exchange(has_ended_, true)) {
      std::ignore = socket.close(ignored);
      const std::scoped_lock lock(mutex_);
      ending_ = std::move(why);
      hub_.note_news();
    }
  }
  void end(std::error_code cause) {
    const bool is_hang_up =
        cause == asio::error::eof || cause == asio::ssl::error::stream_truncated;
    end(Error{is_hang_up ? "the connection was closed" : cause.message(), ErrorKind::io});
  }
  bool has_ended() const { return has_ended_; }
  bool is_started() const { return is_started_; }

  /// Each second.
  void check_health() {
    seconds_silent_ += is_reading_ || !is_started_ || is_closing_ ? 1 : 0;
    seconds_unwritten_ += is_started_ ? 1 : 0;
    if (seconds_silent_ > (is_closing_ ? closing_seconds : patience.count())) {
      end(Error{"the other side does not answer", ErrorKind::io});
    } else if (is_writing_ && seconds_unwritten_ > patience.count()) {
      end(Error{"the other side has stopped reading", ErrorKind::io});
    } else if (!is_writing_ && !is_closing_ && seconds_unwritten_ > heartbeat_seconds) {
      unsent_ += length_bytes;
      const std::scoped_lock lock(mutex_);
      outbox_.append(length_bytes, '\0');
    }
    messages_this_second_ = 0;
    bytes_this_second_ = 0;
    read();
    write();
  }

  Socket socket;
  std::optional<asio::ssl::stream<Socket&>> tls;
  std::string key;
  std::string address;

 private:
  static constexpr std::size_t length_bytes = 4;
  static constexpr int heartbeat_seconds = 3;
  static constexpr int closing_seconds = 2;

  static std::size_t cost_of(const std::string& message) {
    return message.size() + sizeof(std::string);
  }
  bool is_full() const { return inbox_bytes_ > most_bytes_; }
  void later(void (SocketLink::*work)()) {
    asio::post(hub_.io, [self = shared_from_this(), work] { (*self.*work)(); });
  }

  // Closing a socket that has unread bytes would discard our last words. So it only stops sending,
  // and waits for the other side to hang up.
  void start_closing() {
    is_closing_ = true;
    seconds_silent_ = 0;
    is_started_ ? write() : end(asio::error::eof);
  }

  void read() {
    if (const std::scoped_lock lock(mutex_);
        !is_started_ || has_ended_ || is_reading_ || is_full() ||
        (is_throttled_ && (messages_this_second_ > Network::most_messages_a_second ||
                           bytes_this_second_ > Network::most_bytes_a_second))) {
      return;
    }
    is_reading_ = true;
    auto then = [self = shared_from_this()](std::error_code error, std::size_t count) {
      self->is_reading_ = false;
      error ? self->end(error) : self->take_in(count);
    };
    tls ? tls->async_read_some(asio::buffer(buffer_), std::move(then))
        : socket.async_read_some(asio::buffer(buffer_), std::move(then));
  }

  void take_in(std::size_t count) {
    seconds_silent_ = is_closing_ ? seconds_silent_ : 0;
    bytes_this_second_ += count;
    hub_.bytes_received += static_cast<std::int64_t>(count);
    bytes_received_ =
        tls ? static_cast<std::int64_t>(BIO_number_read(SSL_get_rbio(tls->native_handle())))
            : bytes_received_ + static_cast<std::int64_t>(count);
    partial_.append(buffer_.data(), is_closing_ ? 0 : count);
    if (const Result<> split = split_messages(); !split) {
      end(split.error());
    }
    read();
  }

  Result<> split_messages() {
    std::string_view rest = partial_;
    const std::scoped_lock lock(mutex_);
    while (rest.size() >= length_bytes) {
      std::size_t length = 0;
      for (std::size_t i = 0; i < length_bytes; ++i) {
        length |= std::size_t{static_cast<unsigned char>(rest[i])} << (8 * i);
      }
      if (length > most_bytes_) {
        return fail(ErrorKind::too_large, "a message had " + std::to_string(length) +
                                              " bytes, and the limit is " +
                                              std::to_string(most_bytes_));
      }
      if (rest.size() < length_bytes + length) {
        break;
      }
      if (length > 0) {
        inbox_bytes_ += cost_of(inbox_.emplace_back(rest.substr(length_bytes, length)));
        hub_.note_news();
      }
      ++messages_this_second_;
      rest.remove_prefix(length_bytes + length);
    }
    if (rest.size() < partial_.size()) {
      partial_ = std::string(rest);  // which frees the room that a long one took
      partial_.shrink_to_fit();
    }
    return {};
  }

  void write() {
    if (!is_started_ || has_ended_ || is_writing_) {
      return;
    }
    if (const std::scoped_lock lock(mutex_); written_ == writing_.size()) {
      std::string(std::exchange(outbox_, {})).swap(writing_);
      written_ = 0;
    }
    if (writing_.empty()) {
      if (std::error_code ignored; is_closing_) {
        std::ignore = socket.shutdown(Socket::shutdown_send, ignored);
      }
      return;
    }
    is_writing_ = true;
    seconds_unwritten_ = 0;
    auto then = [self = shared_from_this()](std::error_code error, std::size_t count) {
      self->is_writing_ = static_cast<bool>(error);  // the reader ends it, after any last words
      self->written_ += count;
      self->unsent_ -= count;
      self->hub_.bytes_sent += static_cast<std::int64_t>(count);
      self->write();
    };
    const asio::const_buffer rest = asio::buffer(writing_) + written_;
    tls ? tls->async_write_some(rest, std::move(then))
        : socket.async_write_some(rest, std::move(then));
  }

  Hub& hub_;
  std::string held_;  // the owner's
  std::atomic<std::size_t> unsent_ = 0;
  std::atomic<std::int64_t> bytes_received_ = 0;

  mutable std::mutex mutex_;  // for these five
  std::string outbox_;
  std::deque<std::string> inbox_;
  std::size_t inbox_bytes_ = 0;
  std::size_t most_bytes_;
  std::optional<Error> ending_;

  std::array<char, 8192> buffer_{};
  std::string partial_;
  std::string writing_;
  std::size_t written_ = 0;
  int seconds_silent_ = 0;
  int seconds_unwritten_ = 0;
  int messages_this_second_ = 0;
  std::size_t bytes_this_second_ = 0;
  bool is_throttled_;
  bool is_started_ = false;
  bool is_reading_ = false;
  bool is_writing_ = false;
  bool is_closing_ = false;
  bool has_ended_ = false;
};

}  // namespace terrapin::game::wire
