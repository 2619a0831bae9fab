// Sounds and the wind, placed in stereo. It needs no device. For one thread at a time.
#pragma once

#include <glm/vec2.hpp>

#include "client/audio/synth.hpp"
#include "terrapin/base/hash.hpp"
#include "terrapin/mesh/camera.hpp"

namespace terrapin::game {

class Mixer {
 public:
  Mixer();

  /// It takes the place of the oldest, if many are playing.
  void play(const SoundEvent& sound, const Camera& ears);
  /// Left and right by turns. Changes to the next three are eased in.
  void render(std::span<float> out);

  float volume = 1;
  float wind = 0;  ///< 0..1
  bool is_muffled = false;

 private:
  struct Voice {
    std::span<const float> left_to_play;
    glm::vec2 gains{0};
  };

  glm::vec2 blow();

  std::vector<std::vector<float>> clips_;
  std::array<Voice, 24> voices_;
  std::size_t played_ = 0;
  Dice dice_{1};
  std::array<BandFilter, 2> wind_bands_;
  std::uint32_t samples_ = 0;
  float gust_ = 0.5F;
  float gust_goal_ = 0.5F;
  float wind_now_ = 0;
  float volume_now_ = 0;
  glm::vec2 smoothed_{0};
};

}  // namespace terrapin::game
