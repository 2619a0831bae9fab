#include "client/commands/console.hpp"

#include "client/commands/command.hpp"
#include "platform/text.hpp"

namespace terrapin::game {

Console::Console(Client& own_client) : client(own_client), commands_(client.welcome().commands) {
  for (const ClientCommand& command : all_client_commands()) {
    commands_.push_back({std::string(command.name), std::string(command.usage),
                         std::string(command.meaning), command.role, CommandInfo::Side::client});
  }
}

std::optional<Result<Plan>> Console::plan(std::string_view line) {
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
      Arguments arguments(client.content(), client.world().limits(), std::span(*words).subspan(1));
      Result<Plan> made =
          all_client_commands()[index - client.welcome().commands.size()].run(*this, arguments);
      return arguments.check_count(command).and_then([&] { return std::move(made); });
    });
  });
}

Result<std::optional<Reply>> Console::run(std::string_view line) {
  std::optional<Result<Plan>> made = plan(line);
  if (!made) {
    return std::nullopt;
  }
  return client.ask(std::move(*made));
}

void Console::submit(std::string line, OnReply on_reply) {
  queued_.emplace_back(std::move(line), std::move(on_reply));
  run_queued();
}

void Console::run_queued() {
  while (!*awaits_reply_ && !queued_.empty()) {
    auto [line, on_reply] = std::move(queued_.front());
    queued_.pop_front();
    if (std::optional<Result<Plan>> made = plan(line)) {
      *awaits_reply_ = true;
      client.carry_out(std::move(*made), [awaits_reply = awaits_reply_,
                                          hear = std::move(on_reply)](const Result<Reply>& reply) {
        *awaits_reply = false;
        hear(reply);
      });
    }
  }
}

void Console::finish_queued() {
  for (run_queued(); *awaits_reply_; run_queued()) {
    client.wait_for_server();
  }
}

Reply error_reply(const Error& error, int line_number) {
  return {error.message, {{"error", error.message}, {"line", line_number}}};
}

}  // namespace terrapin::game
