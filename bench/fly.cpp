// 10 km at 50 m/s.
#include <cmath>

#include "frame_timer.hpp"
#include "platform/memory.hpp"

namespace terrapin::bench {

void fly() {
  constexpr int kilometres = 10;
  constexpr double speed = 50;

  game::GameOptions options{.seed = "1"};
  options.settings.rules.fly_speed = speed;
  const auto game = must(game::SinglePlayer::open(options));
  World& world = world_of(game);
  game::Player& player = game.player();
  teleport(player, player.body.position + glm::dvec3(0, 400, 0));
  turn(player, 110, -10);
  set_flying(player, true);
  FrameTimer timer(*game.client);

  std::vector<double> resident;
  int behind = 0;
  double flown = 0;
  fmt::print("Flying {} km at {} m/s\n{:>4}{:>14}{:>10}\n", kilometres, speed, "km", "resident MiB",
             "mesh MiB");

  while (flown < 1000 * kilometres) {
    const glm::dvec3 before = player.body.position;
    timer.play(follow_ground(game));
    flown += std::hypot(player.body.position.x - before.x, player.body.position.z - before.z);
    behind = std::max(behind, world.stats().pending);
    if (flown >= 1000.0 * static_cast<double>(resident.size() + 1)) {
      resident.push_back(static_cast<double>(game::resident_bytes()) / (1 << 20));
      fmt::print("{:>4}{:>14.0f}{:>10}\n", resident.size(), resident.back(),
                 world.stats().mesh_bytes >> 20);
    }
    if (timer.milliseconds.size() == timer.milliseconds.capacity()) {
      throw std::runtime_error("the flight was held up");
    }
  }
  fmt::print(
      R"({{"benchmark": "fly", {}, "most_parts_pending": {}, "resident_mib_at_1_km": {:.0f}, "resident_mib_at_10_km": {:.0f}}})"
      "\n",
      timer.figures(), behind, resident.front(), resident.back());
}

}  // namespace terrapin::bench
