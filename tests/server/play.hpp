// A game and its console, for tests that play it in this process.
#pragma once

#include <fmt/format.h>

#include "client/camera.hpp"
#include "client/commands/console.hpp"
#include "support/check.hpp"
#include "tools/single_player.hpp"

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

inline GameOptions with_shell() {
  setenv("SHELL", "/bin/sh", 1);
  GameOptions options = flat_options();
  options.allow_shell = true;
  return options;
}

/// Commands are separated by semicolons. Returns the last one's reply.
inline std::string run_commands(Console& console, std::string_view commands) {
  const std::size_t end = commands.find(';');
  const std::optional<Reply> answer = must(console.run(commands.substr(0, end)));
  const std::string reply = answer ? answer->json() : "";
  return end == std::string_view::npos ? reply : run_commands(console, commands.substr(end + 1));
}

struct Play {
  explicit Play(const GameOptions& options = flat_options())
      : game(must(SinglePlayer::open(options))) {}

  std::string operator()(std::string_view commands) { return run_commands(console, commands); }
  std::string refusal(std::string_view command) { return error_of(console.run(command)); }
  void tick(const Input& input) const {
    client.hold(input);
    must(client.tick());
  }
  void tp(const glm::dvec3& to) { (*this)(fmt::format("tp {} {} {}", to.x, to.y, to.z)); }

  /// These two are the server's own.
  World& world() const { return game.player().level->world(); }
  Entities& entities() const { return game.player().level->entities(); }

  SinglePlayer game;
  Client& client = *game.client;
  const PlayerState& player = client.player();
  Console console{client};
};

}  // namespace terrapin::test
