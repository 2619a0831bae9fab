#pragma once

#include <SDL.h>

#include <optional>

#include "client/audio/mixer.hpp"
#include "client/client.hpp"

namespace terrapin::game {

/// Plays a game's sounds. Without an audio device it is silent, and that is no error.
class Speakers {
 public:
  Speakers();
  ~Speakers();
  Speakers(const Speakers&) = delete;
  Speakers& operator=(const Speakers&) = delete;

  /// Each frame.
  void follow(Client& client, const Camera& ears, bool is_idle);

 private:
  std::optional<Mixer> mixer_;
  SDL_AudioDeviceID device_ = 0;
};

}  // namespace terrapin::game
