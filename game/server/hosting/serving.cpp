#include "server/hosting/serving.hpp"

#include <thread>
#include "server/hosting/host.hpp"

namespace terrapin::game {
namespace {

using Stopwatch = std::chrono::steady_clock;

constexpr std::chrono::milliseconds network_tick(1000 * wire::ticks_a_message / ticks_per_second);
// Further behind than this, it lets the time go and does not race to catch up.
constexpr std::chrono::milliseconds most_arrears(500);
// Between ticks it rests this many times as long as it worked. So a few players are answered at
// once, and a crowd in batches.
constexpr int rest_factor = 8;

}  // namespace

void serve_until(Server& server, const std::function<bool(std::chrono::nanoseconds)>& go_on) {
  Host& host = *server.host();
  std::chrono::nanoseconds worked{};
  std::string last_failure;
  const auto work = [&](const auto& task) {
    const wire::Time start = Stopwatch::now();
    if (const Result<> updated = server.update_land();
        !updated &&
        std::exchange(last_failure, updated.error().message) != updated.error().message) {
      host.log(LogLevel::error, last_failure);
    }
    task();
    const std::chrono::nanoseconds took = Stopwatch::now() - start;
    worked += took;
    return took;
  };
  wire::Time due = Stopwatch::now();
  do {
    while (Stopwatch::now() < due && host.wait_for_news(due)) {
      const std::chrono::nanoseconds took = work([&] { server.finish_jobs(); });
      std::this_thread::sleep_until(std::min(due, Stopwatch::now() + took * rest_factor));
    }
    work([&] {
      for (int tick = 0; tick < wire::ticks_a_message; ++tick) {
        server.tick();
      }
    });
    due = std::max(due + network_tick, Stopwatch::now() - most_arrears);
  } while (go_on(std::exchange(worked, {})));
}

}  // namespace terrapin::game
