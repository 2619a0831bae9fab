// Runs typed lines, for scripts and the in-game console alike; docs/commands.md lists the commands.
// A command is either the client's own, or is sent to the server.
#pragma once

#include <filesystem>
#include "client/client.hpp"
#include "rules/tick_clock.hpp"

namespace terrapin::game {

/// Writes the player's view as a PNG. Whoever has a renderer lends this.
using TakeShot = std::function<Result<>(const std::filesystem::path&)>;

class Console {
 public:
  explicit Console(Client& own_client);

  /// The server's, and then the client's.
  std::span<const CommandInfo> commands() const { return commands_; }

  /// Waits for the reply. There is none for a blank line or a comment. A command that fails has
  /// changed nothing.
  [[nodiscard]] Result<std::optional<Reply>> run(std::string_view line);
  /// The same without waiting for the server. The line is queued until those before it have their
  /// replies, so the console must last as long as the client runs its queue.
  void submit(std::string line, OnReply on_reply);

  Client& client;
  TakeShot take_shot;
  Input held;  ///< During `wait`.
  TickClock clock;
  std::vector<BlockPos> last_path;  ///< What `path` found, for the inspector.

 private:
  /// Nothing for a line without a command.
  std::optional<Result<Plan>> plan(std::string_view line);

  std::vector<CommandInfo> commands_;
};

/// `{"error": "...", "line": N}`
Reply error_reply(const Error& error, int line_number);

}  // namespace terrapin::game
