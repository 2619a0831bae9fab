// Each named view shows what it is there for.
#include "tools/gazetteer.hpp"

#include "client/scene/atmosphere.hpp"
#include "game/studio.hpp"

namespace terrapin::test {
namespace {

struct Staged {
  explicit Staged(std::string_view name) {
    const Settings settings{{.full_detail_metres = 96,
                             .far_cell_pixels = 24,
                             .width = 480,
                             .height = 270,
                             .validate = true}};
    client = must(stage_view(*std::ranges::find(named_views(), name, &NamedView::name), settings))
                 .client;
    renderer = must(attach_renderer(*client));
    image = shoot();
  }

  Image shoot() const { return must(photograph(*client, *renderer, scene_builder)); }
  glm::dvec3 at(const glm::dvec3& point) const {
    return colour_at(image, look_out(*client, 16.0 / 9), point);
  }
  glm::dvec3 part(double left, double top, double right, double bottom) const {
    return mean_of(image, left, top, right, bottom);
  }
  template <class Test>
  double share(Test test) const {
    return static_cast<double>(std::ranges::count_if(image.pixels, test)) /
           static_cast<double>(image.pixels.size());
  }

  std::unique_ptr<Client> client;
  std::unique_ptr<Renderer> renderer;
  mutable SceneBuilder scene_builder;
  Image image;
};

TEST(Gazetteer, TheValleyIsBlueAndGreenAtNoonAndWarmerAndDarkerAtDusk) {
  const Staged noon("valley-noon");
  const Staged dusk("valley-dusk");
  EXPECT_GT(noon.part(0, 0, 1, 0.2).b, noon.part(0, 0, 1, 0.2).r + 25);
  EXPECT_GT(noon.part(0.4, 0.6, 1, 1).g, noon.part(0.4, 0.6, 1, 1).b + 25);
  const glm::dvec3 by_day = noon.part(0, 0, 1, 1);
  const glm::dvec3 later = dusk.part(0, 0, 1, 1);
  EXPECT_LT(brightness(later), brightness(by_day) - 30);
  EXPECT_GT(later.r / later.b, 1.08 * by_day.r / by_day.b);
}

TEST(Gazetteer, TheHorizonPalesWithDistanceAndHasNoEdge) {
  Staged view("horizon");
  double last = 0;
  for (const double row : {0.8, 0.55, 0.44}) {  // ever further
    const double blue = view.part(0, row, 0.5, row + 0.03).b;
    EXPECT_GT(blue, last + 8) << row;
    last = blue;
  }
  // Nothing marks where the land ends.
  view.client->preferences.cloud_cover = 0;
  const Image far = view.shoot();
  view.client->preferences.view_metres = 17'000;
  EXPECT_LT(differences(far, view.shoot(), 40), 60);
}

TEST(Gazetteer, TheHillHouseHasARedRoofOverARoomLitWarmly) {
  const glm::dvec3 roof = Staged("hill-house").at({-524.5, 15.7, -2375});
  EXPECT_GT(roof.r, roof.g + 50);
  const Staged room("hill-house-room");
  const glm::dvec3 wall = room.at({-520.5, 11.5, -2381});
  EXPECT_GT(wall.r, wall.b + 15);
  const glm::dvec3 carpet = room.at({-521.5, 9.06, -2378});
  EXPECT_GT(carpet.b, carpet.r + 15);
}

TEST(Gazetteer, TheCoastHasRockShallowsAndDeeps) {
  const Staged view("coast");
  const glm::dvec3 cliff = view.part(0.02, 0.6, 0.1, 0.68);
  const glm::dvec3 shallows = view.part(0.3, 0.7, 0.4, 0.78);
  const glm::dvec3 deeps = view.part(0.85, 0.8, 1, 0.95);
  EXPECT_NEAR(cliff.r, cliff.g, 20);
  EXPECT_GT(shallows.g, deeps.g + 25);
  EXPECT_GT(deeps.b, deeps.r + 60);
}

TEST(Gazetteer, TheForestFloorIsDappled) {
  Staged view("shadow-forest");
  const Camera camera = look_out(*view.client, 16.0 / 9);
  Frame frame = compose_frame(*view.client, camera, view.client->land().draw_list(), 480, 270);
  frame.casters = {};
  const Image unshadowed = must(view.renderer->capture(frame));
  int darker = 0;
  int same = 0;
  for (std::size_t i = view.image.pixels.size() * 3 / 4; i < view.image.pixels.size(); ++i) {
    const int loss = brightness(unshadowed.pixels[i]) - brightness(view.image.pixels[i]);
    darker += loss > 40;
    same += loss < 10;
  }
  EXPECT_GT(darker, 3000);
  EXPECT_GT(same, 3000);
}

TEST(Gazetteer, TheYardsPillarCastsADarkerBluerShadowAwayFromTheSun) {
  const Staged view("shadow-yard");
  const glm::dvec3 to_sun = atmosphere_at(*view.client, {0, 9, 0}).to_light;
  const glm::dvec3 pillar(0, 3, -10);
  const glm::dvec3 shadow = view.at(pillar - to_sun * (pillar.y / to_sun.y));
  const glm::dvec3 lit = view.at({-3.5, 0, -5.5});
  EXPECT_LT(brightness(shadow), 0.8 * brightness(lit));
  EXPECT_GT(shadow.b / shadow.r, 1.1 * lit.b / lit.r);
}

TEST(Gazetteer, EachLampColoursTheFloorAroundIt) {
  const Staged view("glow-floor");
  const glm::dvec3 rose = view.at({-7.5, 0, -7.5});
  const glm::dvec3 jade = view.at({0.5, 0, -12.5});
  const glm::dvec3 blue = view.at({8.5, 0, -7.5});
  EXPECT_GT(rose.r, rose.g + 40);
  EXPECT_GT(jade.g, jade.r + 30);
  EXPECT_GT(blue.b, blue.r + 40);
  EXPECT_LT(brightness(view.part(0, 0, 1, 0.2)), 0.4 * brightness(jade));
}

TEST(Gazetteer, TheCrystalsLightHasNoStepAtTheSeams) {
  const Staged view("crystal-seam");
  // The seams cross in the middle of the picture.
  const auto strip = [&](double from) {
    return brightness(view.part(from, 0.2, from + 0.004, 0.8));
  };
  const auto row = [&](double from) { return brightness(view.part(0.3, from, 0.7, from + 0.007)); };
  EXPECT_GT(strip(0.5), 250);
  EXPECT_NEAR(strip(0.494), strip(0.502), 12);
  EXPECT_NEAR(row(0.49), row(0.503), 12);
  EXPECT_GT(strip(0.4), strip(0.7) + 100);
}

TEST(Gazetteer, TheCaveIsDarkButForLavaAndCrystals) {
  const Staged view("cave");
  EXPECT_GT(view.share([](Rgba pixel) { return brightness(pixel) < 70; }), 0.4);
  EXPECT_GT(view.share([](Rgba pixel) { return pixel.r > 200 && pixel.b < 100; }), 0.05);
  EXPECT_GT(view.share([](Rgba pixel) { return pixel.b > 200; }), 0.003);
}

TEST(Gazetteer, UnderwaterTheNearKeepsItsColourAndTheFarIsBlue) {
  const Staged view("underwater");
  const glm::dvec3 far = view.part(0, 0.28, 1, 0.33);
  const glm::dvec3 near = view.part(0, 0.85, 1, 1);
  EXPECT_GT(far.b, far.r + 80);
  EXPECT_GT(near.r, far.r + 30);
}

TEST(Gazetteer, TheCottageHasARedRoofAndAGardenThatShowsThroughItsFence) {
  const Staged view("cottage");
  const glm::dvec3 roof = view.at({0.5, 5.5, -7.5});
  EXPECT_GT(roof.r, roof.g + 40);
  const glm::dvec3 rail = view.at({-3, 0.85, -0.45});
  const glm::dvec3 gap = view.at({-3, 0.62, -0.5});
  EXPECT_GT(rail.r, rail.g);
  EXPECT_GT(gap.g, gap.r);
}

TEST(Gazetteer, TheNightHasAMoonStarsAndAGlint) {
  const Staged view("night");
  const Atmosphere sky = atmosphere_at(*view.client, view.client->player().eye());
  EXPECT_LT(brightness(view.part(0, 0, 1, 1)), 160);
  EXPECT_GT(brightness(view.at(view.client->player().eye() + 100.0 * glm::dvec3(sky.to_moon))),
            550);
  int stars = 0;
  for (int y = 2; y < 60; ++y) {
    for (int x = 2; x < 478; ++x) {
      const int around =
          std::max({brightness(view.image.at(x - 2, y)), brightness(view.image.at(x + 2, y)),
                    brightness(view.image.at(x, y - 2))});
      stars += brightness(view.image.at(x, y)) > around + 60;
    }
  }
  EXPECT_GT(stars, 20);
  EXPECT_GT(brightness(view.part(0.42, 0.75, 0.48, 0.85)), 300);
}

TEST(Sky, CloudsMoveWithTheClockAndTintsFollowTheClimate) {
  GameOptions options = flat_options();
  Studio flat(options);
  const Image before = flat.shoot("look 0 40");
  EXPECT_GT(differences(before, flat.shoot("wait 10"), 30), 1000);
  const Image frozen = flat.shoot("time freeze");
  EXPECT_EQ(differences(frozen, flat.shoot("wait 10")), 0);

  options.generator = "overworld";
  options.seed = "3";
  Studio land(options);
  const auto lawn_at = [&](int x, int z) {
    return mean_of(
        land.shoot(fmt::format("fill {} 700 {} {} 700 {} grass; tp {} 701 {}; look 0 -90", x - 5,
                               z - 5, x + 5, z + 5, x, z)),
        0, 0, 1, 1);
  };
  const glm::dvec3 savanna = lawn_at(-3500, 3700);
  const glm::dvec3 jungle = lawn_at(3700, -2300);
  EXPECT_GT(savanna.r / savanna.g, 1.2 * jungle.r / jungle.g);
}

}  // namespace
}  // namespace terrapin::test
