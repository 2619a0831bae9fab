// `auto` quality, against made-up machines.
#include "client/app/window_quality.hpp"
#include "game/studio.hpp"
#include "terrapin/base/hash.hpp"

namespace terrapin::test {
namespace {

constexpr double sixtieth = 1.0 / 60;

// A display with vsync, and a GPU whose time goes with the pixels, the effects and the detail.
struct Machine {
  double gpu_seconds_at(const QualityStep& step) const {
    const double pixels = step.resolution * step.resolution;
    return full_gpu_seconds * ((step.effects == Quality::low ? 0.25 : 0.8) * pixels +
                               (step.detail == Quality::low ? 0.04 : 0.2));
  }

  // Returns each step that the governor moved to.
  std::vector<QualityStep> run(double seconds) {
    std::vector<QualityStep> moves;
    while (seconds > 0) {
      const QualityStep step = governor.step();
      const double gpu = gpu_seconds_at(step) * (1 + jitter * (2 * dice.unit() - 1));
      const double processor = processor_seconds * (step.detail == Quality::low ? 0.4 : 1);
      const double stall = dice.unit() < stall_share ? 0.2 : 0;
      const double interval = std::max({gpu, processor + stall, least_interval});
      governor.note({interval, gpu, processor + stall}, sixtieth);
      seconds -= interval;
      if (governor.step() != step) {
        moves.push_back(governor.step());
      }
    }
    return moves;
  }

  double full_gpu_seconds = 0;
  double processor_seconds = 0.003;
  double least_interval = sixtieth;
  double jitter = 0.1;
  double stall_share = 0;
  QualityGovernor governor{Quality::medium};
  Dice dice{1};
};

TEST(AutoQuality, LowersTheResolutionThenTheEffectsThenTheDetail) {
  Machine slow{.full_gpu_seconds = 0.5};
  EXPECT_THAT(slow.run(60), testing::ElementsAreArray(std::span(quality_steps).subspan(5)));
}

TEST(AutoQuality, SettlesNearTheBestThatFitsAndNeverHunts) {
  for (int milliseconds = 4; milliseconds < 150; milliseconds += 1 + milliseconds / 10) {
    for (const Quality first : {Quality::medium, Quality::low}) {
      Machine machine{.full_gpu_seconds = milliseconds / 1000.0,
                      .governor = QualityGovernor(first)};
      machine.run(120);
      const QualityStep settled = machine.governor.step();
      EXPECT_LE(machine.run(600).size(), 1) << milliseconds;
      EXPECT_LT(machine.gpu_seconds_at(settled), 1.1 * sixtieth) << milliseconds;
      if (const auto* at = std::ranges::find(quality_steps, settled); at > &quality_steps[4]) {
        EXPECT_GT(machine.gpu_seconds_at(at[-1]), 0.5 * sixtieth) << milliseconds;
      }
    }
  }
}

TEST(AutoQuality, ComesBackWhenThereIsRoomAgain) {
  Machine machine{.full_gpu_seconds = 0.1};
  machine.run(30);
  EXPECT_EQ(machine.governor.step().detail, Quality::low);
  machine.full_gpu_seconds = 0.008;
  machine.run(60);
  EXPECT_EQ(machine.governor.step(), QualityStep());
}

TEST(AutoQuality, TriesAStepLessAndLessOftenWhenItKeepsFailing) {
  Machine machine;
  std::size_t late_moves = 0;
  for (int turn = 0; turn < 200; ++turn) {  // between the sky and a forest, every six seconds
    machine.full_gpu_seconds = turn % 2 == 0 ? 0.009 : 0.021;
    late_moves += machine.run(6).size() * (turn >= 20 ? 1 : 0);
  }
  EXPECT_EQ(late_moves, 0);
}

TEST(AutoQuality, IsUnmovedByStallsAndByADisplayThatIsSlowerThanItSays) {
  EXPECT_TRUE((Machine{.full_gpu_seconds = 0.01, .stall_share = 0.005}.run(120).empty()));
  EXPECT_TRUE((Machine{.full_gpu_seconds = 0.01, .least_interval = 2 * sixtieth}.run(60).empty()));
}

TEST(AutoQuality, KeepsThePixelsWhenTheProcessorIsWhatIsLate) {
  Machine machine{.full_gpu_seconds = 0.005, .processor_seconds = 0.025};
  EXPECT_THAT(machine.run(120), testing::ElementsAre(QualityStep{Quality::low, Quality::low, 1}));
}

TEST(WindowQuality, TimeMovesOnlyAutoAndNeverAShot) {
  Preferences settings;
  WindowQuality quality(false);
  for (int frame = 0; frame < 500; ++frame) {
    quality.choose(settings, {1920, 1080});
    quality.note_frame(settings, {0.1, 0.1, 0}, 60);
  }
  EXPECT_EQ(quality.chosen(), quality_steps.back());
  quality.choose_for_shot(settings);
  EXPECT_EQ(std::pair(settings.detail(), settings.effects()),
            std::pair(Quality::medium, Quality::medium));
  settings.quality = Quality::high;
  quality.choose(settings, {1920, 1080});
  EXPECT_EQ(quality.chosen(), quality_steps.front());
}

TEST(WindowQuality, LackOfMemoryLowersAnyQualityUntilTheWindowChanges) {
  Preferences settings{.quality = Quality::high};
  WindowQuality quality(false);
  std::vector<std::pair<Quality, double>> tried;
  for (int frame = 0; frame < 13; ++frame) {
    quality.choose(settings, {1920, 1080});
    tried.emplace_back(quality.chosen().effects, quality.chosen().resolution);
    EXPECT_EQ(quality.note_lack_of_memory(), frame == 0);
  }
  EXPECT_EQ(std::ranges::adjacent_find(tried, std::less_equal()), tried.end());
  EXPECT_EQ(tried.back(), std::pair(Quality::low, 0.5));
  quality.choose(settings, {1280, 720});
  EXPECT_EQ(quality.chosen(), quality_steps.front());
}

TEST(WindowQuality, WhatDidNotFitIsTriedAgainLessAndLessOften) {
  Preferences settings{.quality = Quality::medium};
  WindowQuality quality(false);
  std::vector<int> tries;
  for (int second = 0; second < 1000; ++second) {
    quality.choose(settings, {1920, 1080});
    if (quality.chosen().resolution == 1) {
      tries.push_back(second);
      EXPECT_EQ(quality.note_lack_of_memory(), second == 0);
    } else {
      quality.note_picture(1);
    }
  }
  EXPECT_THAT(tries, testing::ElementsAre(0, 22, 144, 746));
}

TEST(Resolution, CoarsensTheWorldAndLeavesTheOverlaySharp) {
  Studio studio;
  Image stripes(64, 1);
  for (int x = 0; x < stripes.width; ++x) {
    stripes.at(x, 0) = x % 2 == 0 ? magenta : Rgba{0, 0, 0, 255};
  }
  constexpr Rgba white{255, 255, 255, 255};
  const std::array<Overlay::Vertex, 3> corners{
      {{{0, 0}, {0, 0}, white}, {{64, 0}, {1, 0}, white}, {{0, 64}, {0, 0}, white}}};
  const std::array<std::uint32_t, 3> indices{0, 1, 2};
  const std::array batches{Overlay::Batch{must(studio.renderer->add_texture(stripes)), 0, 3}};
  studio("fill -2 0 -6 2 3 -5 bricks; set 0 0 -3 water; look 0 -10; settle");
  for (const Effects effects : {Effects::low, Effects::medium}) {
    Frame frame = compose_frame(studio.client, look_out(studio.client, 16.0 / 9),
                                studio.client.land().draw_list(), 320, 180);
    frame.effects = effects;
    frame.overlay = {corners, indices, batches};
    const Image full = must(studio.renderer->capture(frame));
    frame.resolution = 0.5;
    const Image half = must(studio.renderer->capture(frame));
    EXPECT_GT(differences(full, half), 1000);
    EXPECT_LT(glm::distance(mean_of(full, 0.4, 0.3, 0.6, 0.9), mean_of(half, 0.4, 0.3, 0.6, 0.9)),
              6);
    for (int x = 0; x < 32; ++x) {
      EXPECT_EQ(half.at(x, 4), stripes.at(x, 0));
    }
    frame.resolution = 1;
    EXPECT_EQ(differences(full, must(studio.renderer->capture(frame))), 0);
    frame.resolution = 0;
    EXPECT_THAT(error_of(studio.renderer->capture(frame)), HasSubstr("above 0"));
  }
}

}  // namespace
}  // namespace terrapin::test
