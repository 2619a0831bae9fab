// A simulated hour of mixed play, and the memory that is in use as it goes.
#include <malloc.h>
#include <unistd.h>

#include "bench.hpp"
#include "client/commands/console.hpp"
#include "kept_meshes.hpp"
#include "rules/land.hpp"
#include "single_player.hpp"

namespace terrapin::bench {

void hour() {
  game::GameOptions options{
      .world = std::filesystem::temp_directory_path() / fmt::format("terrapin-hour-{}", getpid()),
      .seed = "1"};
  options.settings.quality = game::Quality::low;
  auto game = must(game::SinglePlayer::open(options));
  game.client->set_mesh_sink(std::make_shared<KeptMeshes>());
  game::Console console(*game.client);
  const BlockPos home = cell_of(game.player().body.position);
  Dice dice(1);
  std::vector<double> mebibytes;
  for (int minute = 0; minute <= 60; ++minute) {
    // It is measured at home, so that the view is the same.
    const int reach = minute % 10 == 0 ? 0 : 3000;
    BlockPos p = home + BlockPos{dice.between(-reach, reach), 0, dice.between(-reach, reach)};
    p.y = must(game::find_surface(
              world_of(game),
              [&](const Box& box) { return world_of(game).load(box, Readiness::blocks); },
              game.server->content(), p.x, p.z)) +
          1;
    const auto at = [&](int x, int y, int z) { return to_string(p + BlockPos{x, y, z}); };
    must(console.run("tp " + at(0, 0, 0)));
    must(console.run("settle"));
    if (reach == 0) {
      mebibytes.push_back(static_cast<double>(mallinfo2().uordblks + mallinfo2().hblkhd) /
                          (1 << 20));
      fmt::print("{:>3} minutes{:>8.1f} MiB\n", minute, mebibytes.back());
    }
    const std::vector<std::string> commands{
        fmt::format("fill {} {} bricks", at(5, 0, 5), at(15, 8, 15)),
        fmt::format("set {} water", at(10, 9, 10)),
        fmt::format("set {} lava", at(-9, 2, 0)),
        fmt::format("copy {} {}", at(5, -3, 5), at(15, 8, 15)),
        "paste - " + at(-30, 0, 9),
        "undo",
        "spawn ball " + at(0, 4, 0),
        "look 40 -40",
        "press dig",
        "press place",
        "hold forward jump",
        "wait 30",
        "hold back",
        "wait 30",
        "save"};
    for (const std::string& command : commands) {
      std::ignore = console.run(command);  // there may be no room for a ball
    }
    if (minute % 10 == 5) {
      must(console.run("dimension caverns"));
      must(console.run("dimension overworld"));
    }
  }
  game.client.reset();
  std::filesystem::remove(options.world);
  fmt::print(
      R"({{"benchmark": "hour", "mib_after_ten_minutes": {:.1f}, "mib_after_an_hour": {:.1f}}})"
      "\n",
      mebibytes[1], mebibytes.back());
}

}  // namespace terrapin::bench
