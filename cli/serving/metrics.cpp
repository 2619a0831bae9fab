#include "serving/metrics.hpp"

#include <fmt/format.h>
#include <prometheus/counter.h>
#include <prometheus/exposer.h>
#include <prometheus/gauge.h>
#include <prometheus/histogram.h>
#include <prometheus/registry.h>
#include "platform/memory.hpp"
#include "server/hosting/host.hpp"

namespace terrapin::cli {
namespace {

using game::Server;

struct Figure {
  std::string_view name;  ///< One that ends in _total is a counter.
  std::string_view help;
  std::int64_t (*read)(const Server&);
};

std::int64_t count_chunks(const Server& server) {
  std::int64_t chunks = 0;
  server.levels.for_each_open(
      [&](const game::Level& level) { chunks += level.world().stats().chunks; });
  return chunks;
}

constexpr std::array figures{
    Figure{"players", "Players who are connected.",
           [](const Server& server) -> std::int64_t { return std::ssize(server.list_players()); }},
    Figure{"chunks", "Chunks that are loaded.", count_chunks},
    Figure{"resident_bytes", "Memory in use.",
           [](const Server&) { return game::resident_bytes(); }},
    Figure{"save_failing", "1 while the world cannot be saved.",
           [](const Server& server) -> std::int64_t { return server.file().trouble() ? 1 : 0; }},
    Figure{"steps_total", "Steps of the world's history.",
           [](const Server& server) {
             return static_cast<std::int64_t>(server.file().last_step_id());
           }},
    Figure{"joins_total", "Players who were let in.",
           [](const Server& server) { return server.host()->counts().joins; }},
    Figure{"refusals_total", "Connections that were turned away.",
           [](const Server& server) { return server.host()->counts().refusals; }},
    Figure{"drops_total", "Players who were dropped for breaking the protocol or its limits.",
           [](const Server& server) { return server.host()->counts().drops; }},
    Figure{"sent_bytes_total", "Bytes of messages that were sent.",
           [](const Server& server) { return server.host()->network().bytes_sent(); }},
    Figure{"received_bytes_total", "Bytes of messages that were received.",
           [](const Server& server) { return server.host()->network().bytes_received(); }},
};

class PrometheusMetrics final : public Metrics {
 public:
  explicit PrometheusMetrics(game::wire::Address address) : exposer_(address.text(), 1) {
    for (const Figure& figure : figures) {
      const std::string name = fmt::format("terrapin_{}", figure.name);
      const std::string help(figure.help);
      if (name.ends_with("_total")) {
        setters_.emplace_back(
            [&counter =
                 prometheus::BuildCounter().Name(name).Help(help).Register(*registry_).Add({})](
                double value) { counter.Increment(value - counter.Value()); });
      } else {
        setters_.emplace_back(
            [&gauge = prometheus::BuildGauge().Name(name).Help(help).Register(*registry_).Add({})](
                double value) { gauge.Set(value); });
      }
    }
    exposer_.RegisterCollectable(registry_);
    address.port = exposer_.GetListeningPorts().front();
    address_ = address.text();
  }

  const std::string& address() const override { return address_; }

  void note_tick(const Server& server, std::chrono::nanoseconds time) override {
    ticks_.Observe(std::chrono::duration<double>(time).count());
    for (std::size_t i = 0; i < figures.size(); ++i) {
      setters_[i](static_cast<double>(figures[i].read(server)));
    }
  }

 private:
  std::shared_ptr<prometheus::Registry> registry_ = std::make_shared<prometheus::Registry>();
  prometheus::Histogram& ticks_ =
      prometheus::BuildHistogram()
          .Name("terrapin_tick_seconds")
          .Help("The main thread's work in each network tick, of which there are 20 a second.")
          .Register(*registry_)
          .Add({}, prometheus::Histogram::BucketBoundaries{0.001, 0.005, 0.01, 0.025, 0.05, 0.1,
                                                           0.25, 1});
  std::vector<std::function<void(double)>> setters_;
  prometheus::Exposer exposer_;
  std::string address_;
};

}  // namespace

Result<std::unique_ptr<Metrics>> Metrics::listen(std::string_view address) {
  const Result<game::wire::Address> parsed = game::wire::Address::parse(address, -1);
  if (!parsed || parsed->port < 0) {
    return fail(
        fmt::format("--metrics takes ADDRESS:PORT, such as 127.0.0.1:9460, not '{}'", address));
  }
  try {
    return std::make_unique<PrometheusMetrics>(*parsed);
  } catch (const std::exception&) {  // whose message does not say why
    return fail(ErrorKind::io,
                fmt::format("cannot listen on {} for metrics: that port is taken, or "
                            "that address is not this machine's",
                            parsed->text()));
  }
}

}  // namespace terrapin::cli
