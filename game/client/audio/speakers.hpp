#pragma once

#include <SDL.h>

#include <optional>

#include "client/audio/mixer.hpp"
#include "sim/game.hpp"

namespace terrapin::game {

/// Plays a game's sounds. Without an audio device it is silent, and that is no error.
class Speakers {
 public:
  Speakers();
  ~Speakers();
  Speakers(const Speakers&) = delete;
  Speakers& operator=(const Speakers&) = delete;

  /// Each frame.
  void follow(Game& game, const Camera& ears, bool is_idle);

 private:
  std::optional<Mixer> mixer_;
  SDL_AudioDeviceID device_ = 0;
};

}  // namespace terrapin::game
