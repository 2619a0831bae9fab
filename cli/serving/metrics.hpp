// A server's figures, for Prometheus to fetch from /metrics. None holds a name or a secret.
#pragma once

#include "server/server.hpp"

namespace terrapin::cli {

class Metrics {
 public:
  virtual ~Metrics() = default;

  /// HOST:PORT
  [[nodiscard]] static Result<std::unique_ptr<Metrics>> listen(std::string_view address);

  /// With the port, if that was 0.
  virtual const std::string& address() const = 0;
  /// After each network tick, with how long it took.
  virtual void note_tick(const game::Server& server, std::chrono::nanoseconds time) = 0;
};

}  // namespace terrapin::cli
