// A game and its console, for tests that play it in this process.
#pragma once

#include <fmt/format.h>

#include "sim/commands/console.hpp"
#include "support/check.hpp"

namespace terrapin::test {

using namespace game;

inline GameOptions flat_options() {
  GameOptions options{.generator = "flat"};
  options.settings.view_metres = 64;
  options.settings.width = 320;
  options.settings.height = 180;
  options.settings.validate = true;
  return options;
}

struct Play {
  explicit Play(const GameOptions& options = flat_options()) : game(must(Game::open(options))) {}

  /// Commands are separated by semicolons. Returns the last one's reply.
  std::string operator()(std::string_view commands) {
    const std::size_t end = commands.find(';');
    const std::optional<Reply> answer = must(console.run(commands.substr(0, end)));
    const std::string reply = answer ? answer->json() : "";
    return end == std::string_view::npos ? reply : (*this)(commands.substr(end + 1));
  }
  std::string refusal(std::string_view command) { return error_of(console.run(command)); }

  std::unique_ptr<Game> game;
  Player& player = game->player;
  Console console{*game};
};

}  // namespace terrapin::test
