// Opening and saving a world that has been built in for years, beside a new one.
#include <unistd.h>

#include "bench.hpp"
#include "single_player.hpp"

namespace terrapin::bench {
namespace {

// Half lie scattered, a hundred to a chunk, and half in towers that stand shoulder to shoulder.
void add_edits(game::Server& host, int count) {
  const BlockTable& blocks = *host.content().blocks;
  const BlockId wall = must(blocks.find("bricks"));
  Dice dice(1);
  for (int chunk = 0, made = 0; made < count; ++chunk) {
    const bool is_tower = made >= count / 2;
    DenseCells cells;
    cells.fill(unedited);
    for_each_cell(is_tower ? whole_chunk : Box{{}, {99, 0, 0}}, [&](BlockPos p) {
      if (!is_tower) {
        cells[dice.between(0, chunk_cells - 1)] =
            static_cast<BlockId>(dice.between(blocks.first_opaque(), blocks.size() - 1));
      } else if (p.x % 31 == 0 || p.z % 31 == 0 || p.y % 4 == 0) {
        cells[local_of(p).index()] = wall;
      }
    });
    const int across = is_tower ? 16 : 224;
    const ChunkPos pos{chunk % across - across / 2, is_tower ? 1 + chunk / 256 % 4 : 0,
                       chunk / across % across - (is_tower ? 8 : 11)};
    made += chunk_cells - static_cast<int>(std::ranges::count(cells, unedited));
    host.file().write(std::array{ChunkEdits{pos, std::make_shared<const PaletteCube>(cells)}});
    if (chunk % 1024 == 0) {
      must(host.file().save());
    }
  }
}

}  // namespace

void store() {
  const game::GameOptions options{
      .world = std::filesystem::temp_directory_path() / fmt::format("terrapin-store-{}", getpid()),
      .generator = "flat"};
  fmt::print("{:>10}{:>10}{:>10}{:>14}{:>18}{:>14}\n", "edits", "file MiB", "open ms",
             "save one ms", "first far view s", "next one s");
  std::string json;
  for (const int count : {0, 1'000'000, 10'000'000}) {
    add_edits(*must(game::Server::open({.world = options.world, .generator = "flat"})), count);
    game::SinglePlayer game;
    const double opening = 1000 * seconds_for([&] {
                             game = must(game::SinglePlayer::open(options));
                             must(load_surroundings(*game.client));
                           });
    const auto view = [&] {
      look_out(*game.client, 16.0 / 9);
      must(world_of(game).settle());
    };
    const double first_view = seconds_for(view);           // no edit has been summarised yet
    must(world_of(game).load({{0, 0, 0}, {63, 31, 31}}));  // the player may stand high on a tower
    std::vector<double> saves(200);
    for (int i = 0; i < std::ssize(saves); ++i) {
      saves[i] =
          1000 * seconds_for([&] {
            must(world_of(game).edit().set({i % 20 * 3, 5, i / 20 * 3},
                                           must(game.server->content().blocks->find("glass"))));
            must(game.client->save());
          });
    }
    game.client.reset();
    game = must(game::SinglePlayer::open(options));
    const double next_view = seconds_for(view);
    game.client.reset();
    const double mebibytes =
        static_cast<double>(std::filesystem::file_size(options.world)) / (1 << 20);
    fmt::print("{:>10}{:>10.1f}{:>10.0f}{:>14.2f}{:>18.2f}{:>14.2f}\n", count, mebibytes, opening,
               percentile(saves, 0.5), first_view, next_view);
    json += fmt::format(
        R"({}{{"edits": {}, "open_ms": {:.0f}, "save_ms": {:.2f}, "first_view_seconds": {:.2f}}})",
        json.empty() ? "" : ", ", count, opening, percentile(saves, 0.5), first_view);
    std::filesystem::remove(options.world);
  }
  fmt::print(R"({{"benchmark": "store", "worlds": [{}]}})"
             "\n",
             json);
}

}  // namespace terrapin::bench
