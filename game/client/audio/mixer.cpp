#include "client/audio/mixer.hpp"

#include <glm/common.hpp>
#include <glm/exponential.hpp>
#include <glm/geometric.hpp>

namespace terrapin::game {
namespace {

constexpr int variants = 3;
constexpr int material_count = static_cast<int>(SoundMaterial::glass) + 1;
constexpr int splash = static_cast<int>(SoundEvent::Kind::splash);
constexpr float half_loudness_metres = 7;
constexpr float wind_level = 0.9F;

}  // namespace

Mixer::Mixer() {
  // A splash is of no material, and comes last.
  for (int i = 0; i < (splash * material_count + 1) * variants; ++i) {
    clips_.push_back(synthesise(static_cast<SoundEvent::Kind>(i / variants / material_count),
                                static_cast<SoundMaterial>(i / variants % material_count),
                                i % variants));
  }
}

void Mixer::play(const SoundEvent& sound, const Camera& ears) {
  const int kind = static_cast<int>(sound.kind);
  const glm::vec3 from(sound.position - ears.position);
  const float metres = glm::length(from);
  const float rightward = 0.85F * glm::dot(from, ears.right()) / (metres + 0.3F);
  const std::size_t clip =
      (kind * material_count + (kind == splash ? 0 : static_cast<int>(sound.material))) * variants +
      played_ % variants;
  voices_[played_++ % voices_.size()] = {
      clips_[clip], glm::sqrt(glm::vec2(1 - rightward, 1 + rightward) / 2.0F) *
                        (sound.loudness / (1 + metres / half_loudness_metres))};
}

// Each ear has noise of its own, in a band that rises with the gusts.
glm::vec2 Mixer::blow() {
  if (samples_++ % 256 == 0) {
    gust_goal_ = dice_.unit() < 0.004F ? dice_.unit() : gust_goal_;
    gust_ += (gust_goal_ - gust_) * 0.005F;
    wind_now_ += (wind - wind_now_) * 0.01F;
    for (BandFilter& band : wind_bands_) {
      band.tune(160 + 320 * gust_ + 350 * wind_now_, 0.55F);
    }
  }
  const float left = wind_bands_[0](2 * dice_.unit() - 1);
  return glm::vec2(left, wind_bands_[1](2 * dice_.unit() - 1)) *
         (wind_level * wind_now_ * (0.35F + 0.65F * gust_));
}

void Mixer::render(std::span<float> out) {
  for (; out.size() >= 2; out = out.subspan(2)) {
    glm::vec2 sum = blow();
    for (Voice& voice : voices_) {
      if (!voice.left_to_play.empty()) {
        sum += voice.gains * voice.left_to_play.front();
        voice.left_to_play = voice.left_to_play.subspan(1);
      }
    }
    smoothed_ +=
        (sum + 1e-15F - smoothed_) * (is_muffled ? 0.06F : 1);  // the speck keeps denormals away
    volume_now_ += std::clamp(volume - volume_now_, -1e-3F, 1e-3F);
    const glm::vec2 limited = volume_now_ * smoothed_ / glm::sqrt(1.0F + smoothed_ * smoothed_);
    out[0] = limited.x;
    out[1] = limited.y;
  }
}

}  // namespace terrapin::game
