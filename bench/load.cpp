// From nothing to the whole view meshed.
#include <ctime>
#include <filesystem>
#include <fstream>
#include <map>
#include <sstream>
#include <thread>

#include "bench.hpp"
#include "command.hpp"
#include "kept_meshes.hpp"
#include "single_player.hpp"

namespace terrapin::bench {
namespace {

constexpr double mebibyte = 1 << 20;
constexpr int repeats = 5;
constexpr std::array load_seeds{1, 2, 3};

// Seconds, processor seconds, seconds until the player can move, resident MiB, mesh MiB.
using Figures = std::array<double, 5>;

constexpr std::array views{2000, 4000, 8000, 16000, 32000, 65000};

Figures measure(
    int seed, int view_metres,
    const std::filesystem::path& program = std::filesystem::read_symlink("/proc/self/exe")) {
  std::istringstream reply(
      output_of(fmt::format("'{}' {} {} {}", program.string(), load_once_flag, seed, view_metres)));
  Figures figures{};
  for (double& figure : figures) {
    reply >> figure;
  }
  if (!reply) {
    throw std::runtime_error("a view failed to load");
  }
  return figures;
}

// By view. Each figure is the median of the repeats, on the seed where it is worst. The views take
// turns, so that they share the machine's noise.
std::map<int, Figures> measure_views() {
  std::map<int, Figures> worst;
  for (const int seed : load_seeds) {
    std::map<int, std::array<std::vector<double>, Figures().size()>> samples;
    for (int repeat = 0; repeat < repeats; ++repeat) {
      for (const int view : views) {
        const Figures run = measure(seed, view);
        for (std::size_t i = 0; i < run.size(); ++i) {
          samples[view][i].push_back(run[i]);
        }
      }
    }
    for (const auto& [view, lists] : samples) {
      for (std::size_t i = 0; i < lists.size(); ++i) {
        worst[view][i] = std::max(worst[view][i], percentile(lists[i], 0.5));
      }
    }
  }
  return worst;
}

// The baseline's processor time for the longest view, over ours: the median of pairs of runs.
double gain_over(const std::filesystem::path& baseline) {
  std::vector<double> gains;
  for (int run = 0; run < repeats * std::ssize(load_seeds); ++run) {
    const int seed = load_seeds[run % load_seeds.size()];
    gains.push_back(measure(seed, views.back(), baseline / "terrapin_bench")[1] /
                    measure(seed, views.back())[1]);
  }
  return percentile(gains, 0.5);
}

}  // namespace

void load_once(const char* seed, const char* view_metres) {
  game::GameOptions options{.seed = seed};
  must(options.settings.set("view", view_metres));
  game::SinglePlayer game;
  const double until_moving = seconds_for([&] {
    game = must(game::SinglePlayer::open(options));
    game.client->set_mesh_sink(std::make_shared<KeptMeshes>());
    must(game.client->tick());  // from which the server holds the land around the player
    look_out(*game.client, 16.0 / 9);
    const auto is_on_show = [&] { return game.client->land().draw_list().drawn[0] > 0; };
    while (!is_on_show()) {
      must(game.client->update_land());
      std::this_thread::sleep_for(std::chrono::milliseconds(1));
    }
  });
  const double rest = seconds_for([&] { must(world_of(game).settle()); });
  fmt::print("{} {} {} {} {}\n", until_moving + rest,
             static_cast<double>(std::clock()) / CLOCKS_PER_SEC, until_moving,
             peak_mebibytes() * (1 << 20) / mebibyte,
             static_cast<double>(world_of(game).stats().mesh_bytes) / mebibyte);
}

void load() {
  fmt::print(
      "Loading a new world at medium quality; the worst of {} "
      "seeds\n{:>8}{:>9}{:>13}{:>14}{:>14}{:>10}\n",
      load_seeds.size(), "view m", "seconds", "processor s", "first chunk s", "resident MiB",
      "mesh MiB");
  Figures usual{};
  Figures before{};
  Figures growth{};
  for (const auto& [view, now] : measure_views()) {
    fmt::print("{:>8}{:>9.2f}{:>13.2f}{:>14.2f}{:>14.0f}{:>10.1f}\n", view, now[0], now[1], now[2],
               now[3], now[4]);
    for (std::size_t i = 0; i < now.size() && view > 2000; ++i) {
      growth[i] = std::max(growth[i], now[i] / before[i] - 1);
    }
    usual = view == 16000 ? now : usual;
    before = now;
  }
  const std::optional<std::filesystem::path> baseline = baseline_folder();
  const std::string gain = baseline ? fmt::format(R"("gain": {:.2f}, )", gain_over(*baseline)) : "";
  fmt::print(
      R"({{"benchmark": "load", {}"longest_processor_seconds": {:.2f}, "seconds": {:.2f}, "first_chunk_seconds": {:.2f}, "resident_mib": {:.0f}, "mesh_mib": {:.1f}, "doubling_adds_time": {:.2f}, "doubling_adds_memory": {:.2f}, "doubling_adds_mesh": {:.2f}}})"
      "\n",
      gain, before[1], usual[0], usual[2], usual[3], usual[4], growth[0], growth[3], growth[4]);
}

}  // namespace terrapin::bench
