// A shell on a pseudo-terminal.
#pragma once

#include <sys/types.h>

#include <functional>
#include <memory>
#include <mutex>
#include <string>
#include <string_view>
#include <thread>

#include "terrapin/base/result.hpp"

namespace terrapin::game {

class Pty {
 public:
  /// Runs `$SHELL`, or /bin/sh. The two are called on a thread of its own; the first also with
  /// nothing, often, while there is no output.
  [[nodiscard]] static Result<std::unique_ptr<Pty>> open(
      int columns, int rows, std::function<void(std::string_view)> on_output,
      std::function<void()> on_end);

  /// Ends the shell, and all that it started in its session.
  ~Pty();
  Pty(const Pty&) = delete;
  Pty& operator=(const Pty&) = delete;

  /// Never waits. Any thread may call.
  void send(std::string_view bytes);
  void resize(int columns, int rows) const;

 private:
  Pty(int master, pid_t shell) : master_(master), shell_(shell) {}

  void relay(const std::stop_token& stop, const std::function<void(std::string_view)>& on_output);

  int master_;
  pid_t shell_;
  std::mutex mutex_;
  std::string unsent_;
  std::jthread reader_;
};

}  // namespace terrapin::game
