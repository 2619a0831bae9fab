// From a dug block to its lit meshes being ready.
#include "bench.hpp"
#include "kept_meshes.hpp"
#include "rules/land.hpp"
#include "single_player.hpp"
#include "terrapin/base/hash.hpp"

namespace terrapin::bench {

void edit() {
  constexpr int digs_a_seed = 600;
  std::vector<double> times;
  for (const char* seed : {"1", "2", "3"}) {
    const auto game = must(game::SinglePlayer::open({.seed = seed}));
    World& world = world_of(game);
    world.set_mesh_sink(std::make_shared<KeptMeshes>());
    must(game.client->tick());  // from which the server holds the land around the player
    look_out(*game.client, 16.0 / 9);
    must(world.settle());
    Dice dice(1);
    for (int dig = 0; dig < digs_a_seed; ++dig) {
      // The top block of the ground: the sky falls into the hole, so light always changes.
      BlockPos pos = cell_of(game.player().body.position) +
                     BlockPos{dice.between(-20, 20), 0, dice.between(-20, 20)};
      pos.y = must(game::find_surface(
          world, [&](const Box& box) { return world.load(box, Readiness::blocks); },
          game.server->content(), pos.x, pos.z));
      times.push_back(1000 * seconds_for([&] {
                        must(game.client->ask(game::Request{game::actions::Fill{{pos, pos}}}));
                        must(world.settle());
                      }));
    }
  }
  fmt::print("From a dig to its meshes, over {} digs\n", times.size());
  fmt::print(R"({{"benchmark": "edit", "median_ms": {:.2f}, "p99_ms": {:.2f}, "worst_ms": {:.2f}}})"
             "\n",
             percentile(times, 0.5), percentile(times, 0.99), percentile(times, 1));
}

}  // namespace terrapin::bench
