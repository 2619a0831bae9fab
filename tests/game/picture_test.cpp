#include "game/studio.hpp"

namespace terrapin::test {
namespace {

TEST(Picture, ShowsBlueSkyOverGreenGroundWithEastOnTheRight) {
  Studio studio;
  const Image image = studio.shoot("fill 3 0 -6 6 4 -6 roof_tiles");
  const Rgba sky = image.at(160, 5);
  const Rgba ground = image.at(160, 175);
  const Rgba east = image.at(240, 70);
  EXPECT_GT(sky.b, sky.r + 40);
  EXPECT_GT(ground.g, ground.b + 40);
  EXPECT_GT(east.r, east.b + 30);
}

TEST(Picture, ACaveIsDarkUntilACrystalColoursIt) {
  Studio studio;
  const Rgba dark = middle(studio.shoot("fill -4 -40 -4 4 -36 4 air; tp 0.5 -40 0.5"));
  const Rgba lit = middle(studio.shoot("set 2 -40 -2 jade_crystal"));
  EXPECT_LT(brightness(dark), 60);
  EXPECT_GT(lit.g, 70);
  EXPECT_GT(lit.g, lit.r + 25);
}

TEST(Picture, NoBackgroundShowsInsideASealedRoom) {
  Studio studio;
  studio.set("render.debug", "coverage");
  studio.set("size", "960x540");
  EXPECT_GT(std::ranges::count(studio.shoot().pixels, magenta), 100'000);
  studio("fill -30 10 -30 30 40 30 plaster; fill -29 11 -29 29 39 29 air");
  for (int i = 0; i < 150; ++i) {  // cuts the walls into quads of all sizes
    const int a = i * 37 % 59 - 29;
    const int b = i * 23 % 29 + 11;
    studio(
        fmt::format("set {0} {1} -30 bricks; set 30 {1} {0} bricks; set {0} 10 {1} bricks; set {1} "
                    "40 {0} bricks",
                    a, b));
  }
  for (int turn = 0; turn < 12; ++turn) {
    const Image image = studio.shoot(fmt::format("tp {} {} 3.3; look {} {}", turn * 4.7 - 27,
                                                 11 + turn * 2.1, turn * 33.7, turn * 7.3 - 40));
    EXPECT_EQ(std::ranges::count(image.pixels, magenta), 0) << turn;
  }
}

TEST(Picture, IsTheSameAtTheOriginAndNearTheEdge) {
  Studio studio;
  std::vector<Image> images;
  // What varies from place to place by design, such as the clouds, repeats every 16,384 m.

  for (const int x : {0, 999'981'056}) {
    studio(fmt::format("fill {0} 0 {2} {1} 3 {2} bricks; set {0} 1 {3} crystal", x - 3, x + 3,
                       -x - 6, -x - 4));
    images.push_back(studio.shoot(fmt::format("tp {} 0 {}; look 8 -5", x + 0.25, 0.75 - x)));
  }
  EXPECT_EQ(differences(images[0], images[1], 2), 0);
  EXPECT_GT(differences(images[1], studio.shoot("look 9 -5")), 1000);
}

TEST(Picture, CullingNeverChangesIt) {
  GameOptions options = flat_options();
  options.generator = "overworld";
  options.settings.view_metres = 3000;
  options.settings.full_detail_metres = 64;
  options.settings.quality = Quality::low;
  Studio studio(options);
  for (const char* pose :
       {"look 200 -20", "fill 0 -90 0 2 400 2 air; tp 1.5 250 1.5; look 0 -90",
        "fill -60 -90 0 60 -87 2 air; tp 1.5 -90 1.5; look 88 5", "tp 9 -200 9"}) {
    studio.set("render.occlusion", "true");
    const Image culled = studio.shoot(pose);
    const std::size_t drawn = studio.client.land().draw_list().items.size();
    studio.set("render.occlusion", "false");
    EXPECT_EQ(differences(culled, studio.shoot()), 0) << pose;
    EXPECT_LT(drawn, studio.client.land().draw_list().items.size()) << pose;
  }
}

TEST(Picture, EveryPassIsTimed) {
  Studio studio;
  studio.shoot();
  const Camera camera = look_out(studio.client, 1);
  const std::vector<PassTime> times = must(studio.renderer->time_passes(
      compose_frame(studio.client, camera, studio.client.land().draw_list(), 99, 99)));
  ASSERT_EQ(times.size(), 12);
  EXPECT_EQ(times.front().name, "shadows");
  EXPECT_GT(times.front().seconds, 0);
}

TEST(Picture, ItsWorkIsCountedAndFarShadowsTakeTurns) {
  Studio studio;
  studio.shoot("look 0 -20");
  const auto count = [&](int pixels) {
    const Camera camera = look_out(studio.client, 1);
    return must(studio.renderer->count_work(
        compose_frame(studio.client, camera, studio.client.land().draw_list(), pixels, pixels)));
  };
  const FrameWork in_turn = count(100);
  EXPECT_GT(in_turn.triangles, 2 * in_turn.draws - 30);
  studio("time 16:00");
  EXPECT_GT(count(100).draws, in_turn.draws);  // the sun has jumped, so all are drawn
  studio.set("render.effects", "low");
  EXPECT_GE(count(100).fragments, 100 * 100);
  EXPECT_GT(count(400).fragments, 5 * count(100).fragments);
}

TEST(Picture, TheOutlineAndOverlayAreDrawn) {
  Studio studio;
  const Image plain = studio.shoot("set 0 1 -3 plaster");
  const Camera camera = look_out(studio.client, 320.0 / 180);
  Frame frame = compose_frame(studio.client, camera, studio.client.land().draw_list(), 320, 180);
  frame.outline = Outline{{0, 1, -3}};
  EXPECT_THAT(differences(plain, must(studio.renderer->capture(frame)), 100),
              AllOf(testing::Gt(100), testing::Lt(600)));

  Image white(1, 1);
  white.pixels[0] = {255, 255, 255, 255};
  const std::array<Overlay::Vertex, 3> corners{
      {{{0, 0}, {}, magenta}, {{50, 0}, {}, magenta}, {{0, 50}, {}, magenta}}};
  const std::array<std::uint32_t, 3> indices{0, 1, 2};
  const Overlay::Batch batch{must(studio.renderer->add_texture(white)), 0, 3};
  frame.overlay = {corners, indices, {&batch, 1}};
  EXPECT_TRUE(must(studio.renderer->capture(frame)).at(10, 10) == magenta);
}

}  // namespace
}  // namespace terrapin::test
