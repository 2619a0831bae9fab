// What a world's history costs, at two sizes: ten players who each place or dig one block a step.
#include <malloc.h>
#include <unistd.h>

#include <fstream>

#include "bench.hpp"
#include "client/commands/console.hpp"
#include "server/building/edits.hpp"
#include "server/local_connection.hpp"
#include "single_player.hpp"

namespace terrapin::bench {
namespace {

constexpr int author_count = 10;
// All build all over it, so that every column's history is a mix of theirs.
constexpr Box building_site{{-512, 0, -512}, {511, 47, 511}};
constexpr int samples_each = 101;

std::filesystem::path history_path(std::string_view name) {
  return std::filesystem::temp_directory_path() /
         fmt::format("terrapin-history-{}-{}", getpid(), name);
}

BlockPos any_site_cell(Dice& dice) {
  const auto along = [&](int axis) {
    return dice.between(building_site.min[axis], building_site.max[axis]);
  };
  return {along(0), along(1), along(2)};
}

// Without `records`, the same edits go into a file that has no history. Returns the file's size.
std::int64_t build_site(const std::filesystem::path& path, int steps, bool records,
                        double& took_seconds) {
  {
    const std::shared_ptr<game::Server> server =
        must(game::Server::open({.world = path, .saves_on_leaving = records}));
    std::vector<game::Player*> players;
    players.reserve(author_count);
    for (int i = 0; i < author_count; ++i) {
      players.push_back(&must(server->join({.name = fmt::format("builder{}", i)}))->player);
    }
    World& world = players.front()->level->world();
    must(world.load(building_site.grown(1), Readiness::blocks));
    std::vector<BlockId> palette;
    for (const char* name :
         {"bricks", "oak_planks", "glass", "cobblestone", "gold_block", "obsidian"}) {
      palette.push_back(must(world.blocks().find(name)));
    }
    Dice dice(1);
    took_seconds = seconds_for([&] {
      for (int step = 0; step < steps; ++step) {
        const BlockPos cell = any_site_cell(dice);
        const BlockId there = world.cell_at(cell).block;
        const BlockId block = there == air ? palette[dice.between(0, 5)] : air;
        must(game::make_edit(
            *players[step % author_count],
            {block == air ? "dig" : "place", block == air ? there : block},
            [&](Edit& edit) { return edit.set(cell, block); }, game::Attachments::stay));
      }
      must(server->save());
    });
    while (!server->sessions().empty()) {
      server->leave(*server->sessions().back());
    }
  }
  return static_cast<std::int64_t>(std::filesystem::file_size(path));
}

struct ScriptPlayer {
  ScriptPlayer(const std::filesystem::path& path, std::string name,
               std::optional<std::string> generator = {})
      : game(must(game::SinglePlayer::open(
            {.world = path, .generator = std::move(generator), .name = std::move(name)}))) {}

  double ms_for(const std::string& line) {
    return 1000 * seconds_for([&] { last = must(console.run(line)).value().json(); });
  }

  game::SinglePlayer game;
  game::Console console{*game.client};
  std::string last;
};

template <class Measure>
std::vector<double> sample(Measure measure) {
  std::vector<double> samples(samples_each);
  std::ranges::generate(samples, measure);
  return samples;
}

std::string measure_size(int steps) {
  const std::filesystem::path path = history_path("with");
  const std::filesystem::path bare = history_path("without");
  double took_seconds = 0;
  double bare_seconds = 0;
  const double bytes_a_step = static_cast<double>(build_site(path, steps, true, took_seconds) -
                                                  build_site(bare, steps, false, bare_seconds)) /
                              steps;
  std::filesystem::remove(bare);

  const double open_ms =
      percentile(sample([&] {
                   std::optional<ScriptPlayer> opened;
                   return 1000 * seconds_for([&] { opened.emplace(path, "builder0"); });
                 }),
                 0.5);
  std::optional<ScriptPlayer> player(std::in_place, path, "builder0");
  const std::vector<Step> recent =
      must(player->game.server->levels.history.log.steps(samples_each));
  auto built = recent.begin();
  const std::vector<double> who =
      sample([&] { return player->ms_for("who " + to_string((built++)->box.min)); });
  const double undo_ms = percentile(sample([&] { return player->ms_for("undo"); }), 0.5);
  player->ms_for(fmt::format("redo {}", samples_each));
  int count = 0;
  player->ms_for("load 0 60 0 31 60 31");
  const double save_ms = percentile(
      sample([&] {
        ++count;
        return player->ms_for(fmt::format("set {} 60 {} glass", count % 32, count / 32)) +
               player->ms_for("save");
      }),
      0.5);
  const double rollback_seconds = player->ms_for("rollback builder1 1d") / 1000;
  const std::string rolled_back = player->last;
  const double saved_seconds = rollback_seconds + player->ms_for("save") / 1000;
  player.reset();
  std::filesystem::remove(path);

  fmt::print(
      "{} steps: {:.1f} bytes and {:.1f} µs a step ({:.1f} µs without a history)\n"
      "  open {:.1f} ms, save one edit {:.2f} ms, undo {:.2f} ms, who {:.2f} ms and at worst "
      "{:.2f}\n"
      "  rolling back one author's {} steps: {:.2f} s, {:.2f} until saved; {}\n",
      steps, bytes_a_step, 1e6 * took_seconds / steps, 1e6 * bare_seconds / steps, open_ms, save_ms,
      undo_ms, percentile(who, 0.5), percentile(who, 1), steps / author_count, rollback_seconds,
      saved_seconds, rolled_back);
  std::fflush(stdout);
  return fmt::format(
      R"({{"steps": {}, "bytes_a_step": {:.1f}, "open_ms": {:.1f}, "save_ms": {:.2f}, "undo_ms": {:.2f}, "who_ms": {:.2f}, "rollback_s": {:.2f}}})",
      steps, bytes_a_step, open_ms, save_ms, undo_ms, percentile(who, 0.5), rollback_seconds);
}

// The most that has been resident since the last call.
double take_peak_mebibytes() {
  const double peak = peak_mebibytes();
  malloc_trim(0);
  std::ofstream("/proc/self/clear_refs") << "5";
  return peak;
}

// Each until it is saved.
std::string measure_fill(const std::string& generator, const std::string& box) {
  const std::filesystem::path path = history_path("fill");
  std::optional<ScriptPlayer> player(std::in_place, path, "", generator);
  take_peak_mebibytes();
  const double fill_seconds =
      (player->ms_for("fill " + box + " bricks") + player->ms_for("save")) / 1000;
  const double fill_mib = take_peak_mebibytes();
  const double undo_seconds = (player->ms_for("undo") + player->ms_for("save")) / 1000;
  const double undo_mib = take_peak_mebibytes();
  player.reset();
  std::filesystem::remove(path);
  fmt::print("fill {} on {}: {:.3f} s and {:.0f} MiB at most; its undo: {:.3f} s and {:.0f} MiB\n",
             box, generator, fill_seconds, fill_mib, undo_seconds, undo_mib);
  std::fflush(stdout);
  return fmt::format(
      R"({{"generator": "{}", "box": "{}", "fill_s": {:.3f}, "undo_s": {:.3f}, "fill_mib": {:.0f}, "undo_mib": {:.0f}}})",
      generator, box, fill_seconds, undo_seconds, fill_mib, undo_mib);
}

}  // namespace

void history() {
  const std::array fills{measure_fill("overworld", "-100 -20 -100 155 79 155"),
                         measure_fill("overworld", "0 -256 0 2047 255 2047"),
                         measure_fill("flat", "0 -256 0 2047 255 2047")};
  const std::array sizes{measure_size(100'000), measure_size(1'000'000)};
  fmt::print(R"({{"benchmark": "history", "worlds": [{}], "fills": [{}]}})"
             "\n",
             join(sizes), join(fills));
}

}  // namespace terrapin::bench
