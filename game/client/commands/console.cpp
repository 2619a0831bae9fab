#include "client/commands/console.hpp"

#include "client/commands/command.hpp"
#include "platform/text.hpp"

namespace terrapin::game {

namespace {

// All that follows `say` is the text, with its quotes and its #; unless it is one quotation.
std::optional<std::string> find_said_text(std::string_view line) {
  line.remove_prefix(std::min(line.find_first_not_of(" \t/"), line.size()));
  const std::size_t start = line.find_first_not_of(" \t", 3);
  if (lower_case(line.substr(0, 3)) != "say" || start == 3 || start == std::string_view::npos) {
    return std::nullopt;
  }
  const std::string_view text = line.substr(start, line.find_last_not_of(" \t\r\n") + 1 - start);
  const std::vector<std::string> words = split_words(text).value_or(std::vector<std::string>());
  const bool is_quoted = text.starts_with('"') || text.starts_with('\'');
  return is_quoted && words.size() == 1 && text.back() == text.front() ? words.front()
                                                                       : std::string(text);
}

}  // namespace

Console::Console(Client& own_client) : client(own_client), commands_(client.welcome().commands) {
  for (const ClientCommand& command : all_client_commands()) {
    commands_.push_back({std::string(command.name), std::string(command.usage),
                         std::string(command.meaning), command.role, CommandInfo::Side::client});
  }
}

std::optional<Result<Plan>> Console::plan(std::string_view line) {
  if (const std::optional<std::string> text = find_said_text(line)) {
    return Request{actions::Say{*text}};
  }
  Result<std::vector<std::string>> words = split_words(line);
  if (!words) {
    return fail(words.error());
  }
  if (words->size() > 1 && words->front() == "/") {
    words->erase(words->begin());
  }
  if (words->empty()) {
    return std::nullopt;
  }
  return find_command(commands_, words->front()).and_then([&](int index) -> Result<Plan> {
    const CommandInfo& command = commands_[index];
    if (command.side == CommandInfo::Side::server) {
      return Request{actions::RunCommand{std::move(*words)}};
    }
    return check_role(client.player().role, command.role).and_then([&] {
      client.receive();
      Arguments arguments(client.content(), client.world().limits(), client.player(),
                          std::span(*words).subspan(1));
      Result<Plan> made =
          all_client_commands()[index - client.welcome().commands.size()].run(*this, arguments);
      return arguments.check_count(command).and_then([&] { return std::move(made); });
    });
  });
}

Result<std::optional<Reply>> Console::run(std::string_view line) {
  client.wait_for_rejoining();
  std::optional<Result<Plan>> made = plan(line);
  if (!made) {
    return std::nullopt;
  }
  return client.ask(std::move(*made));
}

void Console::submit(std::string line, OnReply on_reply) {
  client.queue([this, own = std::move(line)] { return plan(own); }, std::move(on_reply));
}

Reply error_reply(const Error& error, int line_number) {
  return {error.message, {{"error", error.message}, {"line", line_number}}};
}

}  // namespace terrapin::game
