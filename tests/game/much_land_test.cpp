// Tests that generate too much land to run under the sanitisers.
#include "server/play.hpp"
#include "support/process.hpp"
#include "terrapin/base/angle.hpp"

namespace terrapin::test {
namespace {

TEST(Spawn, HasADryFloorHeadroomAndAViewOnHundredsOfSeeds) {
  for (int seed = 0; seed < 200; ++seed) {
    Play play({.seed = std::to_string(seed)});
    const glm::dvec3 spawn = play.player.body.position;
    play.tick({});
    EXPECT_TRUE(play.player.body.grounded && play.player.body.position == spawn) << seed;
    const BlockPos feet = cell_of(spawn);
    World& world = play.world();
    EXPECT_TRUE(play.client.content().is_ground[world.cell_at(feet - BlockPos{0, 1, 0}).block])
        << seed;
    EXPECT_EQ(world.cell_at(feet).block, air) << seed;
    // Nothing near stands in the middle of the view.
    const glm::dvec3 ahead = look_direction(play.player.yaw_degrees, 0);
    must(world.load(Box::between(feet, cell_of(spawn + 41.0 * ahead)).grown(2), Readiness::blocks));
    EXPECT_FALSE(cast_ray(world, play.player.eye(), ahead, 40).hit()) << seed;
    EXPECT_THAT(play(fmt::format("light {}", to_string(feet))), HasSubstr(R"("sky": 15)")) << seed;
  }
}

TEST(Exploring, FlyingAHundredKilometresStoresNothingMore) {
  const TempFolder folder;
  {
    GameOptions options{.world = folder / "w", .seed = "1"};
    options.settings.view_metres = 32;
    Play play(options);
    for (int x = 0; x <= 100'000; x += 2500) {
      play(fmt::format("fly on; tp {} 200 0; wait 0.5; save", x));
    }
  }
  EXPECT_LT(std::filesystem::file_size(folder / "w"), 64 << 10);
  EXPECT_THAT(run_program({PROGRAM, "world", "info", folder / "w"}).output,
              HasSubstr(R"("edited_chunks": 0)"));
}

}  // namespace
}  // namespace terrapin::test
