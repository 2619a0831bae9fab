// The whole program generating and lighting a box, against Luanti on the same box.
#include <filesystem>
#include <map>

#include "bench.hpp"
#include "command.hpp"
#include "luanti.hpp"

namespace terrapin::bench {

void generate() {
  const std::string program =
      std::filesystem::read_symlink("/proc/self/exe").replace_filename("terrapin");
  const auto time = [&](std::string_view box, int seed, int threads) {
    return seconds_for([&] {
      // One worker shares one core with the main thread.
      if (!output_of(fmt::format("echo 'load {}' | {} '{}' script - --seed {} --threads {}", box,
                                 threads == 1 ? "taskset -c 0" : "", program, seed, threads))
               .starts_with(R"({"chunks")")) {
        throw std::runtime_error("the box failed to load");
      }
    });
  };
  // All take turns, so that they share the machine's noise.
  std::map<int, std::vector<double>> times;
  std::vector<double> gains;
  std::vector<double> peer_times;
  for (int round = 0; round < 9; ++round) {
    for (const int seed : {1, 2, 3, 12345}) {
      times[seed].push_back(time("-32 -32 -32 287 223 287", seed, 1));
    }
    constexpr std::string_view large = "-512 -32 -512 511 223 511";
    gains.push_back(time(large, 1, 1) / time(large, 1, 2));
    if (const auto seconds = round % 2 == 0 ? luanti_generate_seconds() : std::nullopt) {
      peer_times.push_back(*seconds);
    }
  }
  double worst = 0;
  for (auto& [seed, each] : times) {
    fmt::print("Seed {}: {:.3f} s on one thread, start-up included\n", seed, percentile(each, 0.5));
    worst = std::max(worst, percentile(each, 0.5));
  }
  const double gain = percentile(gains, 0.5);
  fmt::print("Two workers load a square kilometre {:.2f} times as fast as one\n", gain);
  std::string peer;
  if (!peer_times.empty()) {
    const double luanti = percentile(peer_times, 0.5);
    peer = fmt::format(R"("ratio": {:.1f}, "peer_seconds": {:.2f}, )", luanti / worst, luanti);
  } else {
    fmt::print("Install minetest-server to compare with Luanti\n");
  }
  fmt::print(R"({{"benchmark": "generate", {}"seconds": {:.3f}, "two_workers": {:.2f}}})"
             "\n",
             peer, worst, gain);
}

}  // namespace terrapin::bench
