#include <array>
#include <cstdio>
#include <fstream>
#include <map>
#include <span>
#include <string_view>

#include "bench.hpp"

// Not getrusage, whose peak carries over from the parent.
double terrapin::bench::peak_mebibytes() {
  std::ifstream status("/proc/self/status");
  std::string word;
  while (status >> word && word != "VmHWM:") {
  }
  double kibibytes = 0;
  status >> kibibytes;
  return kibibytes / 1024;
}

namespace {

// Gives the exit status.
int frame_with_flags(std::span<char* const> words) {
  std::map<std::string_view, std::string_view> flags{{"--size", "1280x720"}, {"--quality", "low"}};
  constexpr std::string_view usage =
      "frame takes --size WIDTHxHEIGHT and --quality low|medium|high";
  for (; !words.empty(); words = words.subspan(2)) {
    if (words[0] == std::string_view("--help")) {
      fmt::print("{}; by default, {} and {}\n", usage, flags["--size"], flags["--quality"]);
      return 0;
    }
    if (words.size() < 2 || !flags.contains(words[0])) {
      fmt::print(stderr, "'{}' {}; {}\n", words[0],
                 flags.contains(words[0]) ? "lacks its value" : "is no flag", usage);
      return 2;
    }
    flags[words[0]] = words[1];
  }
  terrapin::bench::frame(flags["--size"], flags["--quality"]);
  return 0;
}

}  // namespace

int main(int argc, char** argv) try {
  using namespace terrapin::bench;
  struct Benchmark {
    std::string_view name;
    void (*run)();
  };
  constexpr std::array benchmarks{Benchmark{"mesh", mesh},
                                  Benchmark{"noise", noise},
                                  Benchmark{"load", load},
                                  Benchmark{"edit", edit},
                                  Benchmark{"frame", [] { frame(); }},
                                  Benchmark{"fly", fly},
                                  Benchmark{"flood", flood},
                                  Benchmark{"physics", physics},
                                  Benchmark{"diorama", diorama},
                                  Benchmark{"fill", fill},
                                  Benchmark{"generate", generate},
                                  Benchmark{"store", store},
                                  Benchmark{"hour", hour},
                                  Benchmark{"areas", areas},
                                  Benchmark{"history", history},
                                  Benchmark{"crowd", crowd},
                                  Benchmark{"saves", saves}};

  if (argc == 4 && argv[1] == load_once_flag) {
    load_once(argv[2], argv[3]);
    return 0;
  }
  if (argc == 4 && argv[1] == save_once_flag) {
    save_once(argv[2], argv[3]);
    return 0;
  }
  if (argc == 4 && argv[1] == crowd_server_flag) {
    crowd_server(std::stoi(argv[2]), std::stoi(argv[3]));
    return 0;
  }
  if (argc == 5 && argv[1] == crowd_bots_flag) {
    crowd_bots(argv[2], std::stoi(argv[3]), std::stoi(argv[4]));
    return 0;
  }
  const std::string_view wanted = argc > 1 ? argv[1] : "";
  if (wanted == "frame" && argc > 2) {
    return frame_with_flags({argv + 2, argv + argc});
  }
  std::string names;
  bool ran = false;
  for (const Benchmark& benchmark : benchmarks) {
    names.append(names.empty() ? "" : " ").append(benchmark.name);
    if (argc <= 2 && (wanted.empty() || wanted == benchmark.name)) {
      benchmark.run();
      std::fflush(stdout);
      ran = true;
    }
  }
  if (wanted == "--list") {
    fmt::print("{}\n", names);
  } else if (!ran) {
    fmt::print(stderr, "unknown benchmark '{}'; name one of: {}\n", argv[argc - 1], names);
    return 2;
  }
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
