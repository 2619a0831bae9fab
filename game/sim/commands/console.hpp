// The commands that scripts and the in-game console share; docs/commands.md lists them.
#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <string_view>

#include "protocol/reply.hpp"
#include "sim/game.hpp"
#include "sim/tick_clock.hpp"

namespace terrapin::game {

/// Writes the player's view as a PNG. The rules know no renderer, so the client lends one.
using TakeShot = std::function<Result<>(const std::filesystem::path&)>;

struct Console {
  /// Nothing for a blank line or a comment. A command that fails has changed
  /// nothing.
  [[nodiscard]] Result<std::optional<Reply>> run(std::string_view line);

  Game& game;
  TakeShot take_shot;
  /// Asked now and then during `wait`, which stops if the answer is yes.
  std::function<bool()> interrupted = [] { return false; };
  PlayerInput held;  ///< During `wait`.
  TickClock clock;
  std::vector<BlockPos> last_path;  ///< What `path` found, for the inspector.
};

/// `{"error": "...", "line": N}`
Reply error_reply(const Error& error, int line_number);

/// Fails, naming the position, unless a body may stand there.
[[nodiscard]] Result<> check_position(const Box& limits, const glm::dvec3& position);

}  // namespace terrapin::game
