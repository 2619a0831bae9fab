#include "client/audio/mixer.hpp"
#include "server/play.hpp"

namespace terrapin::test {
namespace {

using Kind = SoundEvent::Kind;

// The power in each ear over a second.
glm::dvec2 listen(Mixer& mixer) {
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
  EXPECT_LT(listen(mixer).x, 1e-9);
  mixer.play({Kind::dig, SoundMaterial::wood, {3, 0, 0}}, {});
  const glm::dvec2 near = listen(mixer);
  EXPECT_GT(near.y, 4 * near.x);
  mixer.play({Kind::dig, SoundMaterial::wood, {40, 0, 0}}, {.yaw_degrees = 180});
  const glm::dvec2 far = listen(mixer);
  EXPECT_GT(far.x, 4 * far.y);
  EXPECT_LT(far.x, near.y / 5);
  mixer.wind = 1;
  EXPECT_GT(listen(mixer).x, 10);
  for (int i = 0; i < 50; ++i) {
    mixer.play({Kind::splash}, {});
  }
  EXPECT_GT(listen(mixer).x, 100);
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

}  // namespace
}  // namespace terrapin::test
