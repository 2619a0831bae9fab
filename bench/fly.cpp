// 10 km at 50 m/s, in real time at 60 frames a second: all of the main thread's work but drawing.
#include <cmath>
#include <thread>

#include "bench.hpp"
#include "client/view.hpp"
#include "sim/memory.hpp"

namespace terrapin::bench {

void fly() {
  constexpr int kilometres = 10;
  constexpr double speed = 50;
  constexpr int frames_a_second = 60;
  constexpr double clearance_metres = 40;
  const auto game = must(game::Game::open({.seed = "1", .settings = {.fly_speed = speed}}));
  const auto renderer = must(game::attach_renderer(*game));  // meshes are uploaded as in the game
  World& world = game->world();
  game::Player& player = game->player;
  player.teleport(player.body.position + glm::dvec3(0, 400, 0));
  player.look(110, -10);
  player.set_flying(true);
  game->look_out(16.0 / 9);
  must(world.settle());

  std::vector<double> times;
  std::vector<double> resident;
  times.reserve(20'000);
  int behind = 0;
  double flown = 0;
  fmt::print("Flying {} km at {} m/s\n{:>4}{:>14}{:>10}\n", kilometres, speed, "km", "resident MiB",
             "mesh MiB");
  auto next_frame = std::chrono::steady_clock::now();
  while (flown < 1000 * kilometres) {
    // It follows the ground, so that there is detail to load, but never meets it.
    double ground = -1;
    for_each_cell({{-2, 0, -2}, {2, 0, 2}}, [&](BlockPos offset) {
      const ColumnPos column = column_of(cell_of(player.body.position));
      const GroundMap* map = world.ground_at({column.x + offset.x, column.z + offset.z});
      ground = std::max<double>(ground, map != nullptr ? std::ranges::max(map->height) : -1);
    });
    const double over = player.body.position.y - ground;
    const glm::dvec3 before = player.body.position;
    times.push_back(
        1000 * seconds_for([&] {
          for (int tick = 0; tick < game::ticks_per_second / frames_a_second; ++tick) {
            game->tick(
                {.forward = 1, .jump = over<clearance_metres, .sneak = over> 2 * clearance_metres});
          }
          game->look_out(16.0 / 9);
          game->remember_player();
          must(world.update());
          world.draw_list();
        }));
    must(renderer->present({.width = 0}));  // submits the uploads
    flown += std::hypot(player.body.position.x - before.x, player.body.position.z - before.z);
    behind = std::max(behind, world.stats().pending);
    if (flown >= 1000.0 * static_cast<double>(resident.size() + 1)) {
      resident.push_back(static_cast<double>(game::resident_bytes()) / (1 << 20));
      fmt::print("{:>4}{:>14.0f}{:>10}\n", resident.size(), resident.back(),
                 world.stats().mesh_bytes >> 20);
    }
    if (times.size() == times.capacity()) {
      throw std::runtime_error("the flight was held up");
    }
    std::this_thread::sleep_until(next_frame +=
                                  std::chrono::microseconds(1'000'000 / frames_a_second));
  }
  fmt::print(
      R"({{"benchmark": "fly", "median_ms": {:.2f}, "p99_ms": {:.2f}, "worst_ms": {:.2f}, "frames": {}, "most_parts_pending": {}, "resident_mib_at_1_km": {:.0f}, "resident_mib_at_10_km": {:.0f}}})"
      "\n",
      percentile(times, 0.5), percentile(times, 0.99), percentile(times, 1), times.size(), behind,
      resident.front(), resident.back());
}

}  // namespace terrapin::bench
