// Sounds from arithmetic: bursts of filtered noise, and a few modes that ring down.
#pragma once

#include <cmath>
#include <vector>

#include "protocol/events.hpp"

namespace terrapin::game {

inline constexpr int samples_a_second = 44'100;

/// Passes a band round a pitch. A `width` of 1 is about as wide as the pitch is high.
class BandFilter {
 public:
  void tune(float hertz, float width) {
    step_ = 2 * std::sin(3.1415927F * hertz / samples_a_second);
    damping_ = width;
  }
  float operator()(float input) {
    low_ += step_ * band_;
    band_ += step_ * (input - low_ - damping_ * band_);
    return band_ * damping_;
  }

 private:
  float step_ = 0;
  float damping_ = 1;
  float low_ = 0;
  float band_ = 0;
};

/// One channel, within +-1.
std::vector<float> synthesise(SoundEvent::Kind kind, SoundMaterial material, int variant);

}  // namespace terrapin::game
