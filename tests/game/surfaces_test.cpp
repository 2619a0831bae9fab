// Pictures of shadows, textures, glass and water.
#include "game/studio.hpp"

namespace terrapin::test {
namespace {

class Surfaces : public testing::TestWithParam<const char*> {
 protected:
  Surfaces() {
    studio.set("render.effects", GetParam());
    studio.set("sky.clouds", "0");
  }

  Studio studio;
};
INSTANTIATE_TEST_SUITE_P(Effects, Surfaces, testing::Values("low", "medium"),
                         [](const auto& each) { return each.param; });

std::ptrdiff_t unlike_the_middle(const Image& image, int tolerance) {
  const double mean = brightness(mean_of(image, 0.45, 0.45, 0.55, 0.55));
  return std::ranges::count_if(
      image.pixels, [&](Rgba pixel) { return std::abs(brightness(pixel) - mean) > tolerance; });
}

TEST_P(Surfaces, AUniformWallShowsNoForeignColour) {
  studio("fill -40 0 -9 40 40 -9 lantern; fill -40 0 -8 40 40 -8 plaster");
  EXPECT_EQ(unlike_the_middle(studio.shoot("tp 0.3 15 0; look 11 7"), 45), 0);
}

TEST_P(Surfaces, ATrianglesEdgeDoesNotShow) {
  // Far along a chunk, where any error in a texture's place is greatest. Its rows run across the
  // view.
  const Image image =
      studio.shoot("fill 24 0 28 31 0 29 checker_tiles; tp 28.25 0 31; look 0 -25; time 12:00");
  int specks = 0;
  for (int y = 66; y < 94; ++y) {
    for (int x = 100; x < 220; ++x) {
      const auto from = [&](int dx) {
        return brightness(image.at(x, y)) - brightness(image.at(x + dx, y));
      };
      specks += std::abs(from(-2)) > 60 && std::abs(from(2)) > 60 && from(-2) * from(2) > 0;
    }
  }
  EXPECT_EQ(specks, 0);
}

TEST_P(Surfaces, ATurfEdgeShowsNoSoilAlongItsTop) {
  const Image image = studio.shoot("fill -20 0 -9 20 0 -3 grass; tp 0.3 0 0; look 13 -15");
  // Below the sky, down to the middle of the turf's side.
  for (int y = 60; y < 95; ++y) {
    for (int x = 100; x < 220; ++x) {
      ASSERT_GT(image.at(x, y).g, image.at(x, y).r + 5) << x << " " << y;
    }
  }
}

TEST_P(Surfaces, DistantTexturesDoNotSparkle) {
  studio.set("view", "400");
  studio.set("detail.distance", "128");
  const Image before =
      studio.shoot("fill -99 -1 -120 99 -1 0 checker_tiles; tp 0.5 6 0.5; look 0 0");
  const Image after = studio.shoot("tp 0.63 6 0.37");
  for (int y = 99; y < 105; ++y) {  // 65 to 110 m away
    for (int x = 110; x < 210; ++x) {
      ASSERT_NEAR(brightness(before.at(x, y)), brightness(after.at(x, y)), 25) << x << " " << y;
    }
  }
}

TEST_P(Surfaces, ADistantHillOfTurfIsNotStripedAtNoonOrUnderALowSun) {
  studio.set("view", "400");
  studio.set("detail.distance", "160");
  for (int step = 0; step < 14; ++step) {
    studio(fmt::format("fill {} {} -40 120 {} 40 grass", 60 + 3 * step, step, step));
  }
  for (const char* time : {"12:00", "17:15"}) {
    const Image image = studio.shoot(fmt::format("time {}; tp 0.5 35 0.5; look 90 -20", time));
    std::vector<double> rows;
    for (int y = 80; y < 100; ++y) {
      rows.push_back(brightness(mean_of(image, 0.45, y / 180.0, 0.55, (y + 0.5) / 180)));
    }
    EXPECT_LT(std::ranges::max(rows), 1.2 * std::ranges::min(rows)) << time;
  }
}

// Only with a long view are chunks at `low` lit and hazed at their corners.
TEST(LowQuality, ChunksLookTheSameLitAtTheirCornersAsAtEachPixel) {
  Studio studio;
  studio.set("quality", "low");
  studio(
      "fill -6 0 -9 -2 3 -7 bricks; fill 0 0 -7 1 2 -6 oak_leaves; fill 3 0 -6 4 2 -6 glass; set "
      "-1 0 -4 lantern");
  for (const char* time : {"time 09:00", "time 17:50", "time 00:00"}) {
    studio.set("view", "1999");
    const Image by_pixels = studio.shoot(fmt::format("{}; tp 0.5 4 0.5; look 0 -45", time));
    studio.set("view", "2000");
    const Image by_corners = studio.shoot();
    EXPECT_GT(differences(by_pixels, by_corners, 0), 0) << time;
    EXPECT_LT(differences(by_pixels, by_corners, 9), 20) << time;
  }
}

TEST_P(Surfaces, GrassDoesNotRepeat) {
  const Image here = studio.shoot("tp 0.5 1 0.5; look 0 -90");
  for (const int metres : {1, 4, 32}) {
    EXPECT_GT(differences(here, studio.shoot(fmt::format("tp {}.5 1 0.5", metres)), 12), 15'000)
        << metres;
  }
}

TEST_P(Surfaces, WaterAndGlassBothShowFromEitherSide) {
  for (const char* side : {"tp 0.5 0 0.5; look 0 0", "tp 0.5 0 -7.5; look 180 0"}) {
    const Image both = studio.shoot(
        fmt::format("fill -3 0 -4 3 4 -4 amber_glass; fill -3 0 -5 3 4 -5 water; {}", side));
    EXPECT_GT(differences(both, studio.shoot("fill -3 0 -5 3 4 -5 air"), 30), 5000);
    EXPECT_GT(
        differences(both, studio.shoot("fill -3 0 -5 3 4 -5 water; fill -3 0 -4 3 4 -4 air"), 30),
        5000);
  }
}

// Whatever is nearest has the last word, though all are in one chunk.
TEST_P(Surfaces, GlassWaterAndLeavesComposeInOrder) {
  const auto through = [&](std::string_view front, std::string_view back) {
    return mean_of(studio.shoot(fmt::format(
                       "fill 10 0 14 20 6 14 {}; fill 10 0 11 20 6 11 {}; tp 15.5 1.9 17; look 0 0",
                       front, back)),
                   0.48, 0.47, 0.52, 0.53);
  };
  const glm::dvec3 glass_first = through("red_glass", "water");
  const glm::dvec3 water_first = through("water", "red_glass");
  EXPECT_GT(water_first.g, glass_first.g + 15);
  EXPECT_LT(through("red_glass", "oak_leaves").g, through("air", "oak_leaves").g - 20);
  EXPECT_GT(through("water", "maple_leaves").b, through("air", "maple_leaves").b + 20);
}

TEST_P(Surfaces, WaterDarkensWithDepthAndItsWavesMove) {
  const auto pool = [&](int depth) {
    return studio.shoot(fmt::format(
        "fill -20 -30 -20 20 -1 20 sand; fill -19 {} -19 19 -1 19 water; tp 0 3 0; look 300 -60",
        -depth));
  };
  const glm::dvec3 shallow = mean_of(pool(1), 0.4, 0.4, 0.6, 0.6);
  const glm::dvec3 deep = mean_of(pool(25), 0.4, 0.4, 0.6, 0.6);
  EXPECT_GT(shallow.g, deep.g + 50);
  EXPECT_GT(deep.b, deep.r + 50);
  const Image still = studio.shoot("time freeze; fly on; look 100 -25");  // towards the sun
  EXPECT_GT(differences(still, studio.shoot("wait 1"), 20), 500);
}

class Shadows : public testing::Test {
 protected:
  Shadows() { studio.set("sky.clouds", "0"); }

  Studio studio;
};

TEST_F(Shadows, LeaveNoAcneAtAnyHour) {
  studio("fill -60 -1 -60 60 -1 60 plaster; tp 0.5 25 0.5; look 0 -90");
  for (const char* time : {"06:40", "08:00", "12:00", "17:10"}) {
    const Image image = studio.shoot(fmt::format("time {}", time));
    EXPECT_EQ(unlike_the_middle(image, 50), 0) << time;
  }
}

// The camera moves by whole pixels of the ground, so the same picture should show, shifted.
TEST_F(Shadows, StayPutAsTheEyeMoves) {
  studio.set("player.field_of_view", "90");
  studio("fill -30 -1 -30 30 -1 30 plaster; fill 9 12 3 12 14 9 stone; look 0 -90");
  const auto from = [&](int pixels) {
    return studio.shoot(fmt::format("tp {} {} 0.5", 0.1 * pixels, 9 - 1.62));
  };
  const Image first = from(0);
  ASSERT_GT(unlike_the_middle(first, 90), 500);
  for (const int pixels : {1, 2, 5}) {
    const Image moved = from(pixels);
    for (int y = 0; y < first.height; ++y) {
      for (int x = 60; x < 260; ++x) {
        ASSERT_NEAR(brightness(first.at(x + pixels, y)), brightness(moved.at(x, y)), 12) << pixels;
      }
    }
  }
}

TEST_F(Shadows, FallFromWhatIsOutOfViewAndFarAway) {
  studio.set("view", "2000");
  studio.set("detail.distance", "64");
  const Rgba lit = middle(studio.shoot("time 07:00; look 270 -60"));
  EXPECT_LT(brightness(middle(studio.shoot("fill 500 0 -30 540 250 130 stone"))),
            brightness(lit) - 25);
}

TEST(Antialiasing, BlendsEdgesThatLowLeavesHard) {
  Studio studio;
  studio.set("sky.clouds", "0");
  studio("fill -30 9 -20 0 30 -20 black_wool; tp 0.5 20 0.5; look 12 17; time 15:00");
  const auto between = [&](const char* effects) {
    studio.set("render.effects", effects);
    const Image image = studio.shoot();
    int count = 0;  // of pixels part way from the wall on their left to the sky on their right
    for (std::size_t i = 1; i + 1 < image.pixels.size(); ++i) {
      const int here = brightness(image.pixels[i]);
      count += here > brightness(image.pixels[i - 1]) + 35 &&
               here < brightness(image.pixels[i + 1]) - 35;
    }
    return count;
  };
  EXPECT_GT(between("medium"), between("low") + 25);
}

}  // namespace
}  // namespace terrapin::test
