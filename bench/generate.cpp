// The whole program making a world file, finding its spawn, and generating and lighting a box,
// against Luanti on the same box.
#include <sys/resource.h>
#include <unistd.h>

#include <map>

#include "bench.hpp"
#include "command.hpp"
#include "luanti.hpp"

namespace terrapin::bench {
namespace {

double processor_seconds_of_children() {
  rusage used{};
  getrusage(RUSAGE_CHILDREN, &used);
  return static_cast<double>(used.ru_utime.tv_sec + used.ru_stime.tv_sec) +
         static_cast<double>(used.ru_utime.tv_usec + used.ru_stime.tv_usec) / 1e6;
}

void load_box(const std::filesystem::path& folder, std::string_view box, int seed, int threads) {
  const std::filesystem::path world =
      std::filesystem::temp_directory_path() / fmt::format("terrapin-generate-{}", getpid());
  // One worker shares one core with the main thread.
  const std::string reply =
      output_of(fmt::format("echo 'load {}' | {} '{}' script - --seed {} --threads {} --world '{}'",
                            box, threads == 1 ? "taskset -c 0" : "", (folder / "terrapin").string(),
                            seed, threads, world.string()));
  std::filesystem::remove(world);
  if (!reply.starts_with(R"({"chunks")")) {
    throw std::runtime_error("the box failed to load");
  }
}

double time_usual_box(const std::filesystem::path& folder, int seed) {
  const double before = processor_seconds_of_children();
  load_box(folder, "-32 -32 -32 287 223 287", seed, 1);
  return processor_seconds_of_children() - before;
}

}  // namespace

void generate() {
  const std::filesystem::path own = std::filesystem::read_symlink("/proc/self/exe").parent_path();
  const std::optional<std::filesystem::path> baseline = baseline_folder();
  const auto time_large_box = [&](int threads) {
    return seconds_for([&] { load_box(own, "-512 -32 -512 511 223 511", 1, threads); });
  };
  // All take turns, so that they share the machine's noise.
  std::map<int, std::vector<double>> times;
  std::vector<double> gains;
  std::vector<double> worker_gains;
  std::vector<double> peer_times;
  for (int round = 0; round < 9; ++round) {
    for (const int seed : {1, 2, 3, 12345}) {
      times[seed].push_back(time_usual_box(own, seed));
      if (baseline) {
        gains.push_back(time_usual_box(*baseline, seed) / times[seed].back());
      }
    }
    worker_gains.push_back(time_large_box(1) / time_large_box(2));
    if (const auto luanti = round % 2 == 0 ? luanti_generate_seconds() : std::nullopt) {
      peer_times.push_back(*luanti);
    }
  }
  double worst = 0;
  for (auto& [seed, each] : times) {
    fmt::print("Seed {}: {:.3f} s of processor time, start-up included\n", seed,
               percentile(each, 0.5));
    worst = std::max(worst, percentile(each, 0.5));
  }
  const double worker_gain = percentile(worker_gains, 0.5);
  fmt::print("Two workers load a square kilometre {:.2f} times as fast as one\n", worker_gain);
  std::string others = baseline ? fmt::format(R"("gain": {:.2f}, )", percentile(gains, 0.5)) : "";
  if (!peer_times.empty()) {
    const double luanti = percentile(peer_times, 0.5);
    others += fmt::format(R"("ratio": {:.1f}, "peer_seconds": {:.2f}, )", luanti / worst, luanti);
  } else {
    fmt::print("Install minetest-server to compare with Luanti\n");
  }
  fmt::print(R"({{"benchmark": "generate", {}"seconds": {:.3f}, "two_workers": {:.2f}}})"
             "\n",
             others, worst, worker_gain);
}

}  // namespace terrapin::bench
