// Pictures of the far view, and maps.
#include "client/map.hpp"
#include "game/studio.hpp"
#include "support/files.hpp"

namespace terrapin::test {
namespace {

GameOptions far_options(const std::string& generator, const std::filesystem::path& world = {}) {
  GameOptions options = flat_options();
  options.world = world;
  options.generator = generator;
  options.settings.view_metres = 16000;
  options.settings.quality = Quality::low;
  return options;
}

std::ptrdiff_t background_below(const Image& image, int first_row) {
  return std::ranges::count(std::span(image.pixels).subspan(first_row * image.width), magenta);
}

std::ptrdiff_t reddish(const Image& image) {
  return std::ranges::count_if(
      image.pixels, [](Rgba pixel) { return pixel.r > pixel.g + 12 && pixel.r > pixel.b; });
}

TEST(Horizon, NoBackgroundShowsBelowItFromHighAbove) {
  GameOptions options = far_options("overworld");
  options.settings.debug_view = DebugView::coverage;
  options.settings.width = 960;
  options.settings.height = 540;
  Studio studio(options);
  for (int turn = 0; turn < 10; ++turn) {
    // The picture's top edge is five degrees down, where the view has not ended yet.
    const int place = turn / 2 * 1777;
    const Image image = studio.shoot(fmt::format("tp {} {} {}; look {} {}", place, 700 - 20 * turn,
                                                 -place, turn * 47, turn % 2 == 0 ? -40 : -75));
    EXPECT_EQ(background_below(image, 0), 0) << turn;
    EXPECT_EQ(std::ranges::count(image.pixels, Rgba{0, 0, 0, 255}), 0) << turn;
  }
}

TEST(Horizon, NoBackgroundShowsWhileDetailIsStillArriving) {
  GameOptions options = far_options("overworld");
  options.settings.debug_view = DebugView::coverage;
  Studio studio(options);
  studio.shoot("tp 0 450 0; look 70 -45");
  for (int frame = 0; frame < 25; ++frame) {
    studio.tp({frame * 41.0, 450, frame * -17.0});
    const Camera camera = look_out(studio.client, 320.0 / 180);
    must(studio.world().update());
    const Image image = must(studio.renderer->capture(
        compose_frame(studio.client, camera, studio.client.land().draw_list(), 320, 180)));
    EXPECT_EQ(background_below(image, 0), 0) << frame;
  }
}

TEST(Horizon, ATunnelOutOfFullDetailEndsInRockNotSky) {
  GameOptions options = far_options("flat");
  options.settings.debug_view = DebugView::coverage;
  EXPECT_EQ(background_below(
                Studio(options).shoot("fill 0 -99 0 600 -80 20 air; tp 5 -90 10; look 90 0"), 0),
            0);
}

TEST(Horizon, ATrenchThroughSeveralLevelsShowsNoBackground) {
  GameOptions options = far_options("flat");
  options.settings.debug_view = DebugView::coverage;
  Studio studio(options);
  for (const int end : {127, 255, 511}) {  // each on a border between levels
    const Image image =
        studio.shoot(fmt::format("fill 0 -150 -40 {} -1 40 air; tp 5 150 0; look 90 -42", end));
    EXPECT_EQ(background_below(image, 0), 0) << end;
  }
}

TEST(Horizon, ASealedHallIsDarkToItsFarEnd) {
  const Image image =
      Studio(far_options("flat")).shoot("fill 0 -60 -40 400 -30 40 air; tp 5 -50 0; look 90 0");
  EXPECT_LT(brightness(std::ranges::max(image.pixels, {}, brightness_of)), 70);
}

TEST(Horizon, TheOpenSeaShowsNoRingAtTheEdgeOfFullDetail) {
  Studio studio(far_options("overworld"));
  const Image usual = studio.shoot("tp -6000 300 -8000; look 0 -90");
  ASSERT_THAT(studio("surface -6000 -8000"), HasSubstr("ocean"));
  studio.set("detail.distance", "32");
  EXPECT_LT(differences(usual, studio.shoot(), 6), 300);
}

TEST(Horizon, LandBehindHillsIsCulledWithoutChangingThePicture) {
  Studio studio(far_options("overworld"));
  const auto drawn = [&] { return studio.client.land().draw_list().items.size(); };
  std::size_t culled_items = 0;
  for (int turn = 0; turn < 8; ++turn) {
    studio.set("render.occlusion", "true");
    const Image culled = studio.shoot(fmt::format("look {} 0", 45 * turn));
    const std::size_t fewer = drawn();
    studio.set("render.occlusion", "false");
    EXPECT_EQ(differences(culled, studio.shoot()), 0) << turn;
    culled_items += drawn() - fewer;
  }
  EXPECT_GT(culled_items, 200);
}

TEST(Horizon, ADemolishedBuildingLeavesNoTrace) {
  Studio studio(far_options("flat"));
  const Image before = studio.shoot("tp 0 200 500; look 0 -20");
  EXPECT_EQ(differences(before, studio.shoot("fill 0 0 0 50 99 50 stone; fill 0 0 0 50 99 50 air")),
            0);
}

TEST(Horizon, ChangesOfLevelAreHardToSee) {
  GameOptions options = far_options("overworld");
  options.settings.quality = Quality::medium;
  options.settings.cloud_cover = 0;
  Studio studio(options);
  studio.set("view", "2000");
  const Image usual = studio.shoot("tp 300 330 900; look 100 -35");
  studio.set("detail.distance", "600");
  const Image finer = studio.shoot();
  // In patches of 20 pixels, as a band of another shade would show.
  for (int patch = 0; patch < 16 * 9; ++patch) {
    int difference = 0;
    for (int i = 0; i < 400; ++i) {
      const int x = patch % 16 * 20 + i % 20;
      const int y = patch / 16 * 20 + i / 20;
      difference += brightness(usual.at(x, y)) - brightness(finer.at(x, y));
    }
    EXPECT_LT(std::abs(difference) / 400, 30) << patch;
  }
}

TEST(Horizon, ABuildingShowsFromAfarAndGoesWhenRemovedAlsoAfterReopening) {
  const TempFolder folder;
  const GameOptions options = far_options("flat", folder / "world");
  const std::string leave = "tp 0 30 1500; look 0 0";
  const auto expect_tower = [](const Image& image, bool there) {
    EXPECT_THAT(reddish(image), there ? testing::Matcher<std::ptrdiff_t>(testing::Gt(30)) : 0);
  };
  for (const bool there : {true, false}) {
    {
      Studio studio(options);
      expect_tower(studio.shoot(leave), !there);
      studio.shoot(
          fmt::format("tp 0 0 70; fill -32 0 -32 31 150 31 {}", there ? "roof_tiles" : "air"));
      expect_tower(studio.shoot(leave), there);
    }
    expect_tower(Studio(options).shoot(leave), there);
  }
  Studio watching(options);
  watching.shoot(leave);
  expect_tower(watching.shoot("fill -32 0 -32 31 150 31 roof_tiles"), true);
}

// Boxes stand on smooth land, and take its place where it is dug.
TEST(Horizon, BuildsAndPitsShowInSmoothLandWithoutCracks) {
  Studio studio(far_options("overworld"));
  const std::string above = "tp 0 420 0; look 0 -90";
  const Image before = studio.shoot(above);
  studio.shoot("fill 160 -20 -60 230 260 10 roof_tiles");
  EXPECT_GT(reddish(studio.shoot(above)), reddish(before) + 300);
  const Image pit = studio.shoot("fill 160 -100 -60 230 260 10 air");
  EXPECT_LT(reddish(pit), reddish(before) + 60);
  EXPECT_GT(differences(before, pit, 40), 100);
  studio.set("render.debug", "coverage");
  for (const char* view : {"look 0 -90", "look 90 -50", "tp 450 420 0; look 270 -50"}) {
    EXPECT_EQ(background_below(studio.shoot(view), 0), 0) << view;
  }
}

TEST(Map, ShowsEditsWhereTheyAreWithNorthUp) {
  Play play;
  play("fill 200 0 -328 327 0 -201 roof_tiles");
  for (const double radius : {20.0, 500.0, 4000.0}) {
    std::vector<double> shares;
    const Image map = must(draw_map(MapSource::of(play.client), {{200, -200}, radius, {128, 128}},
                                    [&](double share) { shares.push_back(share); }));
    EXPECT_GT(map.at(64, 63).r, map.at(64, 63).g) << radius;
    EXPECT_LT(map.at(61, 63).r, map.at(61, 63).g) << radius;
    EXPECT_LT(map.at(64, 66).r, map.at(64, 66).g) << radius;
    EXPECT_TRUE(std::ranges::is_sorted(shares) && shares.back() == 1);
  }
}

}  // namespace
}  // namespace terrapin::test
