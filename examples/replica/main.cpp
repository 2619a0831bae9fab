// A server's world, in which players walk and pour water but may not touch the shrine; and a second
// world that joins halfway through, and ends up the same.
#include <iostream>
#include <terrapin/content/content.hpp>
#include <terrapin/voxel/volume.hpp>

using namespace terrapin;

namespace {

constexpr int player_count = 24;
constexpr int tick_count = 200;
constexpr AuthorId keeper = 1000;
constexpr Box shrine{{-4, -4, 10}, {4, 8, 22}};
constexpr Box everywhere{{-96, -8, -32}, {96, 8, 16 * player_count + 32}};

struct Player {
  AuthorId name = 0;
  BlockPos feet;
  AreaId area = 0;

  Box surroundings() const { return Box{feet, feet}.grown(24); }
};

// It is asked about each transaction, and about each move of the water that one set flowing.
Result<> protect_shrine(Cause /*cause*/, std::span<const ChunkChange> changes) {
  for (const ChunkChange& change : changes) {
    if (change.origin.author != keeper && change.touches(shrine)) {
      return fail("player " + std::to_string(change.origin.author) + " may not change the shrine");
    }
  }
  return {};
}

// Both cells change, or neither does.
Result<StepId> dig_and_pour(World& world, const Player& player, BlockId water) {
  Edit edit = world.transaction({.author = player.name});
  return edit.set(player.feet + BlockPos{-2, -1, 0}, air)
      .and_then([&](std::int64_t) {
        return edit.set(player.feet + BlockPos{0, 2, 0}, water);
      })
      .and_then([&](std::int64_t) { return edit.commit(); });
}

void play_tick(World& server, std::span<Player> players, int tick, BlockId water) {
  for (Player& player : players) {
    player.feet.x += tick % 2;
    must(server.move_area(player.area, player.surroundings()));
    if (tick % 50 == 0 && server.is_area_ready(player.area)) {
      const Result<StepId> step = dig_and_pour(server, player, water);
      if (!step && step.error().kind == ErrorKind::vetoed) {
        std::cout << "refused: " << step.error().message << '\n';
      } else {
        must(step);
      }
    }
  }
  server.step_areas();
  // A real server calls update(), which never waits, and sleeps until its next tick.
  must(server.settle());
}

Volume read_all(World& world, const Box& box) {
  must(world.load(box, Readiness::blocks));
  return must(Volume::read(world, box));
}

}  // namespace

int main() try {
  const Content content = must(Content::load());
  const WorldRecipe recipe{.seed = 7, .generator = "flat"};
  World server(must(content.world_config(recipe)));
  server.add_veto(protect_shrine);
  const Volume shrine_before = read_all(server, shrine);

  std::vector<Player> players(player_count);
  for (int i = 0; i < player_count; ++i) {
    players[i] = {.name = static_cast<AuthorId>(i) + 1, .feet = {-50, 0, 16 * i + 5}};
    players[i].area = must(server.hold_area({players[i].surroundings()}));
  }
  must(server.settle());

  // It only follows, so it runs no processes of its own.
  WorldConfig follower = must(content.world_config(recipe));
  follower.processes = nullptr;
  World replica(follower);

  for (int tick = 0; tick < tick_count; ++tick) {
    if (tick == tick_count / 2) {
      // All that joining takes. Over a network, send these bytes in this order.
      must(replica.replicate(must(server.snapshot(server.limits()))));
      server.listen_to_edits([&](Cause, std::span<const ChunkChange> changes) {
        must(replica.replicate(encode_changes(*content.blocks, changes)));
      });
    }
    play_tick(server, players, tick, must(content.blocks->find("water")));
  }

  std::cout << "the replica has generated " << replica.stats().chunks << " chunks; ";
  const Volume theirs = read_all(replica, everywhere);
  if (theirs != read_all(server, everywhere) || read_all(server, shrine) != shrine_before) {
    throw std::runtime_error("the worlds differ, or the shrine has changed");
  }
  std::cout << "loaded, it is the same in all " << theirs.cells.size() << " cells\n";
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
