// `terrapin admin`: one command to a running server.
#include <fmt/format.h>
#include "platform/text.hpp"
#include "subcommands.hpp"

namespace terrapin::cli {
namespace {

// The shell has split the words already. A single argument is a whole line, and so is what is said.
std::string line_of(const std::vector<std::string>& words) {
  if (words.size() == 1 || lower_case(words.front()) == "say") {
    return join(words, " ");
  }
  std::string line;
  for (const std::string& word : words) {
    const char quote = word.find('"') == std::string::npos ? '"' : '\'';
    const bool is_plain = game::split_words(word) == std::vector{word};
    line += is_plain ? word + " " : fmt::format("{0}{1}{0} ", quote, word);
  }
  return line;
}

}  // namespace

Status admin(const game::GameOptions& options, const std::vector<std::string>& words) {
  if (options.world.empty() || words.empty()) {
    print_note("write: terrapin admin --world FILE COMMAND...");
    return wrong_usage;
  }
  const Result<std::unique_ptr<game::Client>> client =
      game::join_as_console(options.world, options.settings);
  if (!client) {
    return report(client);
  }
  const Result<std::optional<game::Reply>> reply = game::Console(**client).run(line_of(words));
  if (!reply || *reply) {
    print_result((reply ? **reply : game::error_reply(reply.error(), 1)).json());
  }
  return report(reply);
}

}  // namespace terrapin::cli
