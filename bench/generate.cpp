// The whole program generating and lighting a box, against Luanti on the same box.
#include <filesystem>

#include "bench.hpp"
#include "command.hpp"
#include "luanti.hpp"

namespace terrapin::bench {

void generate() {
  const std::string program =
      std::filesystem::read_symlink("/proc/self/exe").replace_filename("terrapin");
  const auto time = [&](std::string_view box, int seed, int threads) {
    std::vector<double> times(7);
    for (double& seconds : times) {
      seconds = seconds_for([&] {
        // One worker shares one core with the main thread.
        if (!output_of(fmt::format("echo 'load {}' | {} '{}' script - --seed {} --threads {}", box,
                                   threads == 1 ? "taskset -c 0" : "", program, seed, threads))
                 .starts_with(R"({"chunks")")) {
          throw std::runtime_error("the box failed to load");
        }
      });
    }
    return percentile(times, 0.5);
  };
  double worst = 0;
  for (const int seed : {1, 2, 3, 12345}) {
    const double seconds = time("-32 -32 -32 287 223 287", seed, 1);
    fmt::print("Seed {}: {:.3f} s on one thread, start-up included\n", seed, seconds);
    worst = std::max(worst, seconds);
  }
  constexpr std::string_view large = "-512 -32 -512 511 223 511";
  const double gain = time(large, 1, 1) / time(large, 1, 2);
  fmt::print("Two workers load a square kilometre {:.2f} times as fast as one\n", gain);
  std::string peer;
  if (const std::optional<double> luanti = luanti_generate_seconds()) {
    peer = fmt::format(R"("ratio": {:.1f}, "peer_seconds": {:.2f}, )", *luanti / worst, *luanti);
  } else {
    fmt::print("Install minetest-server to compare with Luanti\n");
  }
  fmt::print(R"({{"benchmark": "generate", {}"seconds": {:.3f}, "two_workers": {:.2f}}})"
             "\n",
             peer, worst, gain);
}

}  // namespace terrapin::bench
