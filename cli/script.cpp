#include <fmt/format.h>

#include <cerrno>
#include <csignal>
#include <cstdio>
#include <fstream>
#include <iostream>

#include "client/commands/console.hpp"
#include "subcommands.hpp"
#include "terrapin/base/line_reader.hpp"

namespace terrapin::cli {
namespace {

using namespace game;

volatile std::sig_atomic_t stop_signal = 0;

// They end the script between commands, so that it is saved. Without SA_RESTART, they also end a
// wait for input. A reader that leaves early must not cost the save either.
void catch_signals() {
  struct sigaction action {};
  action.sa_handler = [](int number) { stop_signal = number; };
  for (const int number : {SIGINT, SIGTERM, SIGHUP}) {
    sigaction(number, &action, nullptr);
  }
  std::signal(SIGPIPE, SIG_IGN);
}

Status run_lines(Client& client, std::istream& input, bool keep_going) {
  Console console(client);
  console.take_shot = make_camera(client);
  // It is asked all through a wait, so it can also say why that is long.
  client.is_interrupted = [&client, told = std::string()]() mutable {
    const std::string& trouble = client.state().connection_trouble;
    if (std::exchange(told, trouble).empty() && !trouble.empty()) {
      print_note(trouble);
    }
    return stop_signal != 0;
  };
  LineReader reader(input);
  Status status = done;
  for (int number = 1; status == done || keep_going; ++number) {
    const Result<std::optional<std::string>> line =
        stop_signal == 0 ? reader.next_within(most_line_bytes) : std::nullopt;
    if (stop_signal != 0 || std::ferror(stdout) != 0) {
      print_note(fmt::format("stopped before line {}: {}", number,
                             stop_signal != 0 ? "interrupted" : "the replies cannot be written"));
      return failed;
    }
    if (!line) {
      print_note(fmt::format("line {}: {}; is that file a script?", number, line.error().message));
      return failed;
    }
    if (!*line) {
      break;
    }
    const Result<std::optional<Reply>> reply = console.run(**line);
    if (!reply) {
      print_result(error_reply(reply.error(), number).json());
      print_error({fmt::format("line {}: {}", number, reply.error().message), reply.error().kind});
      status = failed;
    } else if (*reply) {
      print_result((*reply)->json());
    }
  }
  return status;
}

Result<std::unique_ptr<Client>> open_or_join(const GameOptions& options, const Text& invitation) {
  if (!invitation) {
    return SinglePlayer::open(options).map([](SinglePlayer game) {
      game.server->levels.history.is_interrupted = [] { return stop_signal != 0; };
      return std::move(game.client);
    });
  }
  if (options.name.empty()) {
    return fail("a script that joins needs a player; give one with --name");
  }
  return KnownServers(UserFolders::find())
      .join({must(wire::Invitation::parse(*invitation)), options.name}, options.settings);
}

}  // namespace

Status script(const GameOptions& options, const Text& invitation, const ScriptOptions& script) {
  std::ifstream file;
  if (script.file != "-") {
    file.open(script.file, std::ios::binary);
    file.peek();  // a folder opens, but cannot be read
    if (file.fail()) {
      return report(Result<>(fail(fmt::format("cannot read the script '{}': {}", script.file,
                                              std::generic_category().message(errno)))));
    }
  }
  const Result<std::unique_ptr<Client>> client = open_or_join(options, invitation);
  if (!client) {
    return report(client);
  }
  (*client)->terminals.may_start_shells = script.allow_shell;
  (*client)->clipboard.keep_in(UserFolders::find().data);
  catch_signals();
  const Status ran = run_lines(**client, script.file == "-" ? std::cin : file, script.keep_going);
  return std::max(ran, report((*client)->save()));
}

}  // namespace terrapin::cli
