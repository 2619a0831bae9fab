#include "client/audio/mixer.hpp"
#include "game/play.hpp"

namespace terrapin::test {
namespace {

using Kind = SoundEvent::Kind;

// The power in each ear over a second.
glm::dvec2 listen_to_edits(Mixer& mixer) {
  std::vector<float> samples(2 * samples_a_second);
  mixer.render(samples);
  glm::dvec2 power(0);
  for (std::size_t i = 0; i < samples.size(); ++i) {
    EXPECT_LT(std::abs(samples[i]), 1);
    power[static_cast<int>(i % 2)] += samples[i] * samples[i];
  }
  return power;
}

TEST(Sound, ComesFromItsSideFadesWithDistanceAndNeverClips) {
  Mixer mixer;
  EXPECT_LT(listen_to_edits(mixer).x, 1e-9);
  mixer.play({Kind::dig, SoundMaterial::wood, {3, 0, 0}}, {});
  const glm::dvec2 near = listen_to_edits(mixer);
  EXPECT_GT(near.y, 4 * near.x);
  mixer.play({Kind::dig, SoundMaterial::wood, {40, 0, 0}}, {.yaw_degrees = 180});
  const glm::dvec2 far = listen_to_edits(mixer);
  EXPECT_GT(far.x, 4 * far.y);
  EXPECT_LT(far.x, near.y / 5);
  mixer.wind = 1;
  EXPECT_GT(listen_to_edits(mixer).x, 10);
  for (int i = 0; i < 50; ++i) {
    mixer.play({Kind::splash}, {});
  }
  EXPECT_GT(listen_to_edits(mixer).x, 100);
}

TEST(Sound, GlassRingsHigherThanWoodAndClipsEndInSilence) {
  const auto crossings = [](SoundMaterial material) {
    const std::vector<float> clip = synthesise(Kind::place, material, 0);
    EXPECT_EQ(clip.back(), 0);
    int count = 0;
    for (int i = 1; i < samples_a_second / 10; ++i) {
      count += clip[i - 1] * clip[i] < 0;
    }
    return count;
  };
  EXPECT_GT(crossings(SoundMaterial::glass), 3 * crossings(SoundMaterial::wood));
}

TEST(Sound, FeetAndHandsMakeTheNoiseOfWhatTheyTouch) {
  Play play;
  const auto heard = [&](const char* commands) {
    play(commands);
    std::vector<std::pair<Kind, SoundMaterial>> all;
    for (const SoundEvent& noise : play.game->sounds.take()) {
      all.emplace_back(noise.kind, noise.material);
    }
    return all;
  };
  using testing::Each;
  using testing::ElementsAre;
  using testing::Pair;
  EXPECT_THAT(heard("wait 2"), testing::IsEmpty());
  EXPECT_THAT(heard("fill -2 -1 -20 2 -1 2 oak_planks; hold forward; wait 2; hold; wait 1"),
              AllOf(testing::SizeIs(6), Each(Pair(Kind::step, SoundMaterial::wood))));
  EXPECT_THAT(
      heard("tp 20 0 0; look 0 -40; press dig; select glass; press place"),
      ElementsAre(Pair(Kind::dig, SoundMaterial::soft), Pair(Kind::place, SoundMaterial::glass)));
  EXPECT_THAT(heard("fill 40 -9 -2 44 -1 2 water; tp 42 3 0; wait 2"),
              ElementsAre(Pair(Kind::splash, testing::_)));
}

}  // namespace
}  // namespace terrapin::test
