// A screen, and perhaps a shell behind it. Output is taken in on the shell's own thread, which
// hands over a finished page at most thirty times a second; so however much there is, no frame
// waits.
#pragma once

#include <atomic>

#include "terminal/emulator.hpp"
#include "terminal/pty.hpp"

namespace terrapin::game {

class Terminal {
 public:
  Terminal(int columns, int rows);
  ~Terminal();
  Terminal(const Terminal&) = delete;
  Terminal& operator=(const Terminal&) = delete;

  /// Unless one is running.
  [[nodiscard]] Result<> start_shell();
  bool is_running() const { return is_running_; }
  /// As if a program had written it.
  void print(std::string_view bytes);
  void press(const Keystroke& stroke);
  void type(std::string_view text);
  /// It refuses a text that is too long to send whole.
  [[nodiscard]] Result<> paste(std::string_view text);
  void resize(int columns, int rows);

  /// The latest, which never changes. A new one has another address.
  std::shared_ptr<const Page> page() const;
  /// Until the shell has been silent for a moment, or three seconds have passed.
  void wait_for_quiet();

 private:
  using Watch = std::chrono::steady_clock;

  void take_output(std::string_view bytes);
  void publish();
  void end_shell();

  std::mutex mutex_;  // for the emulator
  Emulator emulator_;
  Watch::time_point published_;
  bool is_unpublished_ = false;
  mutable std::mutex page_mutex_;
  std::shared_ptr<const Page> page_;
  std::atomic<std::uint64_t> outputs_ = 0;
  std::atomic<bool> is_running_ = false;
  std::unique_ptr<Pty> pty_;
};

}  // namespace terrapin::game
