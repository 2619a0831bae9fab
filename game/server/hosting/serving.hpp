// The loop of a server that has no window to keep its time.
#pragma once

#include "server/server.hpp"

namespace terrapin::game {

/// Runs 20 network ticks a second, and answers actions in between. After each it tells `go_on` how
/// long this thread has worked since the last, and stops if the answer is no. The server must be
/// open to the network.
void serve_until(Server& server, const std::function<bool(std::chrono::nanoseconds)>& go_on);

}  // namespace terrapin::game
