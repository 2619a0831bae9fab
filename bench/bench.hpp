// What the benchmarks share. Each prints a table for people, and ends with one line of JSON.
#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <cstdlib>
#include <filesystem>
#include <optional>
#include <stdexcept>
#include <vector>

#include "terrapin/base/result.hpp"

namespace terrapin::bench {

void areas();
void crowd();
void diorama();
void edit();
void fill();
void flood();
void fly();
void frame(std::string_view size = "1280x720", std::string_view quality = "low");
void generate();
void history();
void hour();
void load();
void mesh();
void noise();
void physics();
void saves();
void store();

/// `load` measures each view in a process of its own, which it starts with this flag.
inline constexpr std::string_view load_once_flag = "--load-once";
void load_once(const char* seed, const char* view_metres);

/// So does `saves`, for each opening.
inline constexpr std::string_view save_once_flag = "--save-once";
void save_once(const char* save, const char* cache);

/// `crowd` gives each server a process of its own, and its bots another.
inline constexpr std::string_view crowd_server_flag = "--crowd-server";
inline constexpr std::string_view crowd_bots_flag = "--crowd-bots";
void crowd_server(int players, int square_metres);
void crowd_bots(const char* invitation, int players, int square_metres);

/// The build folder that TERRAPIN_BASELINE names, of another release to measure in the same run.
inline std::optional<std::filesystem::path> baseline_folder() {
  const char* folder = std::getenv("TERRAPIN_BASELINE");
  return folder != nullptr ? std::optional<std::filesystem::path>(folder) : std::nullopt;
}

/// The most that this process has had in memory.
double peak_mebibytes();

template <class Work>
double seconds_for(Work work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

/// `share` 0.5 is the median.
inline double percentile(std::vector<double> samples, double share) {
  std::ranges::sort(samples);
  return samples[std::min(static_cast<std::size_t>(share * static_cast<double>(samples.size())),
                          samples.size() - 1)];
}

}  // namespace terrapin::bench
