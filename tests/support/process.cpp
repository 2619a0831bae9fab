#include "support/process.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <chrono>
#include <csignal>
#include <thread>
#include <utility>

namespace terrapin::test {

Process::Process(const Words& command) {
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) {
    throw std::runtime_error("cannot make a pipe");
  }
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, ends[0], STDIN_FILENO);
  posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, (folder_ / "out").c_str(),
                                   O_WRONLY | O_CREAT, 0600);
  posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, (folder_ / "err").c_str(),
                                   O_WRONLY | O_CREAT, 0600);
  std::vector<char*> words;
  for (const std::string& word : command) {
    words.push_back(const_cast<char*>(word.c_str()));
  }
  words.push_back(nullptr);
  const int error = posix_spawnp(&id_, words[0], &actions, nullptr, words.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  close(ends[0]);
  input_ = ends[1];
  if (error != 0) {
    throw std::runtime_error("cannot start " + command[0]);
  }
  std::signal(SIGPIPE, SIG_IGN);
}

Process::~Process() {
  if (!has_ended()) {
    signal(SIGKILL);
    waitpid(id_, nullptr, 0);
  }
  close(input_);
}

bool Process::has_ended() {
  if (int raw = 0; status_ < 0 && waitpid(id_, &raw, WNOHANG) == id_) {
    status_ = WIFEXITED(raw) ? WEXITSTATUS(raw) : 128 + WTERMSIG(raw);
  }
  return status_ >= 0;
}

void Process::send(std::string_view text) const {
  for (ssize_t written = 0;
       !text.empty() && (written = write(input_, text.data(), text.size())) > 0;) {
    text.remove_prefix(written);
  }
}

std::string Process::next_line() {
  eventually([&] { return has_ended() || output().find('\n', read_) != std::string::npos; });
  const std::string all = output();
  const std::size_t end = all.find('\n', read_);
  if (end == std::string::npos) {
    throw std::runtime_error("the program printed no more; its errors: " + errors());
  }
  const std::size_t start = std::exchange(read_, end + 1);
  return all.substr(start, end - start);
}

void Process::signal(int number) const {
  kill(id_, number);
}

int Process::finish() {
  close(std::exchange(input_, -1));
  eventually([&] { return has_ended(); });
  return status_;
}

Outcome run_program(const Words& command, std::string_view input) {
  Process process(command);
  process.send(input);
  const int status = process.finish();
  return {status, process.output(), process.errors()};
}

bool eventually(const std::function<bool()>& condition) {
  const auto limit = std::chrono::steady_clock::now() + std::chrono::seconds(90);
  while (!condition()) {
    if (std::chrono::steady_clock::now() > limit) {
      return false;
    }
    std::this_thread::sleep_for(std::chrono::milliseconds(5));
  }
  return true;
}

}  // namespace terrapin::test
