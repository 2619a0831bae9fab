#include "client/audio/synth.hpp"

#include <algorithm>

#include "terrapin/base/hash.hpp"

namespace terrapin::game {
namespace {

constexpr float turn = 6.2831853F;
constexpr float attack_seconds = 0.002F;

struct Timbre {
  float hiss_hertz;
  float hiss_width;
  float hiss_seconds;  ///< To fall by a factor of e.
  float graininess;    ///< 0 is smooth, and near 1 only crackles are left.
  std::array<float, 3> mode_hertz;
  float mode_seconds;
  float mode_level;
};

// By SoundMaterial.
constexpr std::array<Timbre, 5> timbres{{
    {1900, 0.9F, 0.016F, 0.2F, {170, 620, 1130}, 0.014F, 0.3F},
    {900, 0.8F, 0.012F, 0.1F, {190, 410, 730}, 0.03F, 0.5F},
    {1500, 1.1F, 0.045F, 0.85F, {95, 150, 240}, 0.02F, 0.14F},
    {2400, 1.3F, 0.04F, 0.5F, {80, 125, 190}, 0.025F, 0.2F},
    {4200, 0.6F, 0.01F, 0.3F, {1850, 2930, 4410}, 0.05F, 0.16F},
}};

float seconds_at(std::size_t sample) {
  return static_cast<float>(sample) / samples_a_second;
}

std::span<float> from_seconds(std::vector<float>& clip, float seconds) {
  return std::span(clip).subspan(
      std::min(static_cast<std::size_t>(seconds * samples_a_second), clip.size()));
}

void add_hiss(std::span<float> out, const Timbre& timbre, float level, Dice& dice) {
  BandFilter band;
  band.tune(timbre.hiss_hertz * (0.85F + 0.3F * dice.unit()), timbre.hiss_width);
  float grain = 1;
  for (std::size_t i = 0; i < out.size(); ++i) {
    grain = i % 96 == 0 ? 1 - timbre.graininess * (dice.unit() < 0.25F ? -0.8F : 1) : grain;
    const float t = seconds_at(i);
    out[i] += level * band(grain * (2 * dice.unit() - 1)) * std::min(t / attack_seconds, 1.0F) *
              std::exp(-t / timbre.hiss_seconds);
  }
}

// A bubble's pitch rises as it rings, by `glide` of itself in each time constant.
void add_ring(std::span<float> out, float hertz, float seconds, float level, float glide = 0) {
  for (std::size_t i = 0; i < out.size() && seconds_at(i) < 8 * seconds; ++i) {
    const float t = seconds_at(i);
    out[i] +=
        level * std::sin(turn * hertz * t * (1 + glide * t / seconds / 2)) * std::exp(-t / seconds);
  }
}

void add_knock(std::span<float> out, const Timbre& timbre, float level, float pitch, Dice& dice) {
  add_hiss(out, timbre, level, dice);
  float share = 1;
  for (const float hertz : timbre.mode_hertz) {
    add_ring(out, hertz * pitch * (0.94F + 0.12F * dice.unit()), timbre.mode_seconds,
             level * timbre.mode_level * share);
    share *= 0.6F;
  }
}

}  // namespace

std::vector<float> synthesise(SoundEvent::Kind kind, SoundMaterial material, int variant) {
  using Kind = SoundEvent::Kind;
  Dice dice(hash(1, static_cast<int>(kind), static_cast<int>(material), variant));
  const Timbre& timbre = timbres[static_cast<int>(material)];
  std::vector<float> clip(samples_a_second * (kind == Kind::splash ? 9 : 4) / 10);
  if (kind == Kind::splash) {
    add_hiss(clip, {1300, 1.2F, 0.13F, 0.4F}, 1, dice);
    for (int bubble = 0; bubble < 14; ++bubble) {
      const float start = 0.45F * dice.unit();
      add_ring(from_seconds(clip, start), 350 + 900 * dice.unit(), 0.025F,
               0.14F * (1 - 1.8F * start), 0.25F);
    }
  } else {
    // A step is a heel and then a toe, and what is dug falls in pieces.
    const int knocks = std::array{2, 5, 1}[static_cast<int>(kind)];
    for (int i = 0; i < knocks; ++i) {
      const auto n = static_cast<float>(i);
      const float start = n * (0.03F + 0.015F * dice.unit());
      add_knock(from_seconds(clip, start), timbre, 1 / (1 + n),
                (kind == Kind::place ? 0.8F : 1) + 0.22F * n, dice);
    }
  }
  const float peak =
      std::abs(std::ranges::max(clip, {}, [](float sample) { return std::abs(sample); }));
  const float level = std::array{0.3F, 0.75F, 0.65F, 0.8F}[static_cast<int>(kind)] / peak;
  for (std::size_t i = 0; i < clip.size(); ++i) {
    clip[i] *= level * std::min(seconds_at(clip.size() - 1 - i) / 0.05F, 1.0F);
  }
  return clip;
}

}  // namespace terrapin::game
