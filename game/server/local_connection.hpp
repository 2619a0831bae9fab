#pragma once

#include "protocol/connection.hpp"
#include "server/server.hpp"

namespace terrapin::game {

/// Joins a server in this process. Messages are handed over as values, and the land is shared. The
/// connection keeps the server alive.
[[nodiscard]] Result<std::unique_ptr<Connection>> connect_locally(std::shared_ptr<Server> server,
                                                                  const JoinOptions& options);

}  // namespace terrapin::game
