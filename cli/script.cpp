#include <fmt/core.h>

#include <cerrno>
#include <csignal>
#include <fstream>
#include <iostream>

#include "client/view.hpp"
#include "sim/console.hpp"
#include "sim/line_reader.hpp"
#include "subcommands.hpp"

namespace terrapin::cli {
namespace {

using namespace game;

Status run_lines(Game& game, std::istream& input, bool keep_going) {
  Photographer photographer(game);
  Console console{game,
                  [&](const std::filesystem::path& path) { return photographer.shoot(path); }};
  LineReader reader(input);
  Status status = done;
  for (int number = 1; status == done || keep_going; ++number) {
    const std::optional<std::string> line = reader.next();
    if (!line) {
      break;
    }
    if (const Result<std::string> reply = console.run(*line); !reply) {
      print_result(error_reply(reply.error(), number));
      print_note(fmt::format("line {}: {}", number, reply.error().message));
      status = failed;
    } else if (!reply->empty()) {
      print_result(*reply);
    }
  }
  return status;
}

}  // namespace

Status script(const GameOptions& options, const ScriptOptions& script) {
  std::ifstream file;
  if (script.file != "-") {
    file.open(script.file, std::ios::binary);
    file.peek();  // a folder opens, but cannot be read
    if (file.fail()) {
      return report(Result<>(fail(fmt::format("cannot read the script '{}': {}", script.file,
                                              std::generic_category().message(errno)))));
    }
  }
  const auto game = Game::open(options);
  if (!game) {
    return report(game);
  }
  std::signal(SIGPIPE, SIG_IGN);  // a reader that leaves early must not cost the save
  const Status ran = run_lines(**game, script.file == "-" ? std::cin : file, script.keep_going);
  const Status saved = report((*game)->save());
  return std::max(ran, saved);
}

}  // namespace terrapin::cli
