#pragma once

#include <cstdint>
#include <functional>
#include <string>

namespace terrapin::game {

enum class LogLevel : std::uint8_t { debug, info, warning, error };

struct HostOptions {
  std::string listen = "0.0.0.0";  ///< As wire::Address reads it.
  std::string address;             ///< For invitations. Empty: the one listened on.
  int most_players = 1000;
  std::int64_t command_cells = 1 << 20;
  std::int64_t claim_cells = 1 << 22;  ///< For each player.
  /// It gets single lines, without secrets or control characters.
  std::function<void(LogLevel, std::string_view)> log;
};

}  // namespace terrapin::game
