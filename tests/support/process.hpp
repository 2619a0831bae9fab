#pragma once

#include <sys/types.h>

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "support/files.hpp"

namespace terrapin::test {

using Words = std::vector<std::string>;

/// A child program, found on the PATH, and killed if it is still running at the end.
class Process {
 public:
  explicit Process(const Words& command);
  ~Process();
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;

  void send(std::string_view text) const;
  /// Waits for the next line of its standard output. Throws if it ends or stays silent.
  std::string next_line();
  void signal(int number) const;
  pid_t id() const { return id_; }
  /// Closes its standard input, and returns its exit status, or 128 plus the signal.
  int finish();

  std::string output() const { return read_file(folder_ / "out"); }
  std::string errors() const { return read_file(folder_ / "err"); }

 private:
  bool has_ended();

  TempFolder folder_;
  pid_t id_ = 0;
  int input_ = -1;
  int status_ = -1;
  std::size_t read_ = 0;
};

struct Outcome {
  int status;
  std::string output;
  std::string errors;
};

Outcome run_program(const Words& command, std::string_view input = "");

/// Asks until the answer is yes. The limit is there only to end a test that has failed.
bool eventually(const std::function<bool()>& condition);

}  // namespace terrapin::test
