#include "terminal/pty.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <pty.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <filesystem>
#include <vector>

namespace terrapin::game {
namespace {

constexpr int poll_ms = 20;
constexpr int niceness = 10;  // so that a flood of output takes nothing from the frame
constexpr std::size_t most_unsent_bytes = 1 << 20;

std::vector<std::string> shell_environment() {
  std::vector<std::string> variables{"TERM=xterm-256color", "COLORTERM=truecolor"};
  bool has_locale = false;
  for (char** next = environ; *next != nullptr; ++next) {
    const std::string_view variable = *next;
    const std::string_view name = variable.substr(0, variable.find('='));
    has_locale |= name == "LANG" || name == "LC_ALL" || name == "LC_CTYPE";
    if (name != "TERM" && name != "COLORTERM" && name != "COLUMNS" && name != "LINES") {
      variables.emplace_back(variable);
    }
  }
  if (!has_locale) {
    variables.emplace_back("LANG=C.UTF-8");
  }
  return variables;
}

// Other threads' locks were copied as they stood, so it may only make system calls.
[[noreturn]] void become_shell(char* path, char** environment) {
  prctl(PR_SET_PDEATHSIG, SIGHUP);
  for (const int number : {SIGPIPE, SIGINT, SIGQUIT, SIGHUP, SIGTERM, SIGXFSZ}) {
    std::signal(number, SIG_DFL);
  }
  close_range(STDERR_FILENO + 1, ~0U, 0);
  setpriority(PRIO_PROCESS, 0, getpriority(PRIO_PROCESS, 0) + niceness);
  const std::array<char*, 2> arguments{path, nullptr};
  execve(path, arguments.data(), environment);
  _exit(127);
}

// Each job has a process group of its own, so they must be looked for. Returns whether there were
// any.
bool signal_session(pid_t session, int number) {
  bool found = false;
  std::error_code error;
  for (std::filesystem::directory_iterator entry("/proc", error);
       entry != std::filesystem::directory_iterator(); entry.increment(error)) {
    const auto process =
        static_cast<pid_t>(std::strtol(entry->path().filename().c_str(), nullptr, 10));
    found |= process > 0 && getsid(process) == session && kill(process, number) == 0;
  }
  return found;
}

winsize size_of(int columns, int rows) {
  return {static_cast<unsigned short>(rows), static_cast<unsigned short>(columns), 0, 0};
}

}  // namespace

Result<std::unique_ptr<Pty>> Pty::open(int columns, int rows,
                                       std::function<void(std::string_view)> on_output,
                                       std::function<void()> on_end) {
  const char* chosen = std::getenv("SHELL");
  std::string path = chosen != nullptr && access(chosen, X_OK) == 0 ? chosen : "/bin/sh";
  std::vector<std::string> variables = shell_environment();
  std::vector<char*> environment(variables.size() + 1);
  std::ranges::transform(variables, environment.begin(),
                         [](std::string& variable) { return variable.data(); });
  const winsize size = size_of(columns, rows);
  int master = -1;
  const pid_t shell = forkpty(&master, nullptr, nullptr, &size);
  if (shell == 0) {
    become_shell(path.data(), environment.data());
  }
  if (shell < 0) {
    return fail(fmt::format("cannot start a shell: {}", std::generic_category().message(errno)));
  }
  fcntl(master, F_SETFD, FD_CLOEXEC);
  fcntl(master, F_SETFL, O_NONBLOCK);
  std::unique_ptr<Pty> pty(new Pty(master, shell));
  pty->reader_ = std::jthread([own = pty.get(), on_output = std::move(on_output),
                               on_end = std::move(on_end)](const std::stop_token& stop) {
    own->relay(stop, on_output);
    if (!stop.stop_requested()) {
      on_end();
    }
  });
  return pty;
}

// The shell is reaped last, so that its number cannot have become another's meanwhile.
Pty::~Pty() {
  reader_ = {};
  close(master_);
  kill(shell_, SIGHUP);
  if (signal_session(shell_, SIGHUP)) {
    std::this_thread::sleep_for(std::chrono::milliseconds(50));  // for an editor to save its work
  }
  signal_session(shell_, SIGKILL);
  kill(shell_, SIGKILL);
  waitpid(shell_, nullptr, 0);
}

void Pty::send(std::string_view bytes) {
  const std::scoped_lock lock(mutex_);
  unsent_.append(bytes.substr(0, most_unsent_bytes - unsent_.size()));
  if (!unsent_.empty()) {
    unsent_.erase(0, std::max<ssize_t>(write(master_, unsent_.data(), unsent_.size()), 0));
  }
}

void Pty::resize(int columns, int rows) const {
  const winsize size = size_of(columns, rows);
  ioctl(master_, TIOCSWINSZ, &size);
}

void Pty::relay(const std::stop_token& stop,
                const std::function<void(std::string_view)>& on_output) {
  setpriority(PRIO_PROCESS, 0,
              getpriority(PRIO_PROCESS, 0) + niceness);  // on Linux, of this thread alone
  std::array<char, 4096> bytes{};
  while (!stop.stop_requested()) {
    pollfd waiting{master_, POLLIN, 0};
    poll(&waiting, 1, poll_ms);
    send("");
    const ssize_t count = read(master_, bytes.data(), bytes.size());
    const bool is_hung_up = count == 0 || (count < 0 && errno != EAGAIN && errno != EINTR);
    // A job that it left behind may keep the terminal open.
    siginfo_t ended{};
    if (count <= 0 &&
        (is_hung_up ||
         (waitid(P_PID, shell_, &ended, WEXITED | WNOHANG | WNOWAIT) == 0 && ended.si_pid != 0))) {
      return;
    }
    on_output({bytes.data(), static_cast<std::size_t>(std::max<ssize_t>(count, 0))});
  }
}

}  // namespace terrapin::game
