#include "terminal/terminal.hpp"

#include <fmt/format.h>

#include <utility>

namespace terrapin::game {
namespace {

using namespace std::chrono_literals;

constexpr auto page_interval = 33ms;
constexpr auto quiet_spell = 200ms;
constexpr auto longest_wait = 3s;
constexpr std::size_t most_paste_bytes = 500'000;  // well within what a Pty holds unsent

}  // namespace

Terminal::Terminal(int columns, int rows) : emulator_(columns, rows) {
  publish();
}

Terminal::~Terminal() {
  end_shell();
}

// Its thread is joined without the lock, which it may be waiting for.
void Terminal::end_shell() {
  std::unique_lock lock(mutex_);
  const std::unique_ptr<Pty> ending = std::move(pty_);
  lock.unlock();
}

// Call it with the emulator locked.
void Terminal::publish() {
  auto next = std::make_shared<Page>();
  emulator_.read(*next);
  published_ = Watch::now();
  is_unpublished_ = false;
  const std::scoped_lock lock(page_mutex_);
  page_ = std::move(next);
}

std::shared_ptr<const Page> Terminal::page() const {
  const std::scoped_lock lock(page_mutex_);
  return page_;
}

Result<> Terminal::start_shell() {
  if (is_running_) {
    return {};
  }
  end_shell();
  outputs_ = 0;
  const std::scoped_lock lock(mutex_);  // its first output must find `pty_` set
  emulator_.feed(
      "\x1B"
      "c");
  emulator_.outgoing.clear();
  const auto on_end = [this] {
    print("\x1B[0m\r\n[The shell has ended. Shift-Tab and then Tab start another.]");
    is_running_ = false;
  };
  return Pty::open(
             page()->columns, page()->rows, [this](std::string_view bytes) { take_output(bytes); },
             on_end)
      .map([&](std::unique_ptr<Pty> pty) {
        pty_ = std::move(pty);
        is_running_ = true;
      });
}

void Terminal::take_output(std::string_view bytes) {
  const std::scoped_lock lock(mutex_);
  if (!bytes.empty()) {
    emulator_.feed(bytes);
    is_unpublished_ = true;
    ++outputs_;
  }
  if (pty_ && !emulator_.outgoing.empty()) {
    pty_->send(std::exchange(emulator_.outgoing, {}));
  }
  if (is_unpublished_ && Watch::now() - published_ >= page_interval) {
    publish();
  }
}

void Terminal::print(std::string_view bytes) {
  const std::scoped_lock lock(mutex_);
  emulator_.feed(bytes);
  publish();
}

void Terminal::press(const Keystroke& stroke) {
  const std::scoped_lock lock(mutex_);
  if (is_running_) {
    emulator_.press(stroke);
    pty_->send(std::exchange(emulator_.outgoing, {}));
  }
}

void Terminal::type(std::string_view text) {
  if (is_running_) {
    pty_->send(text);
  }
}

Result<> Terminal::paste(std::string_view text) {
  if (text.size() > most_paste_bytes) {
    return fail(fmt::format("a paste can hold {} bytes, not {}", most_paste_bytes, text.size()));
  }
  const std::scoped_lock lock(mutex_);
  if (is_running_) {
    emulator_.paste(text);
    pty_->send(std::exchange(emulator_.outgoing, {}));
  }
  return {};
}

void Terminal::resize(int columns, int rows) {
  const std::scoped_lock lock(mutex_);
  emulator_.resize(columns, rows);
  publish();
  if (is_running_) {
    pty_->resize(columns, rows);
  }
}

void Terminal::wait_for_quiet() {
  const Watch::time_point deadline = Watch::now() + longest_wait;
  for (bool is_quiet = false; !is_quiet && is_running_ && Watch::now() < deadline;) {
    const std::uint64_t before = outputs_;
    std::this_thread::sleep_for(quiet_spell);
    is_quiet = before > 0 && outputs_ == before;
  }
  print("");
}

}  // namespace terrapin::game
