// The constants of gradient noise, and a Noise worked out into octaves.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <span>

#include "terrapin/base/hash.hpp"
#include "terrapin/gen/noise.hpp"

namespace terrapin {

inline constexpr int max_octaves = 16;
inline constexpr std::array<std::uint32_t, 3> lattice_primes{0x9E3779B1, 0x85EBCA77, 0xC2B2AE3D};
inline constexpr std::uint32_t corner_multiplier = 0x27D4EB2F;
/// Brings 32-bit gradients to +-2, which spreads the values over about +-1.
inline constexpr float gradient_scale = 0x1p-30F;
/// How far below a crest the finer octaves of ridged noise start to fade.
inline constexpr float ridge_feedback = 1.6F;

struct Octave {
  std::uint32_t frequency = 0;  ///< Lattice cells in 65,536 world cells.
  /// Shifts each octave's lattice, so that their zeros do not line up.
  std::array<std::uint32_t, 3> phase{};
  std::array<std::uint32_t, 3> salt{};
  float weight = 0;
};

inline std::span<const Octave> plan_octaves(const Noise& noise,
                                            std::array<Octave, max_octaves>& storage) {
  const std::span<Octave> octaves =
      std::span(storage).first(std::clamp(noise.octaves, 1, max_octaves));
  double frequency = 65536 / noise.wavelength_cells;
  float weight = 1;
  float total = 0;
  std::uint64_t state = noise.seed;
  for (Octave& octave : octaves) {
    octave.frequency = static_cast<std::uint32_t>(std::round(std::clamp(frequency, 1.0, 65535.0)));
    for (int axis = 0; axis < 3; ++axis) {
      state = mix(state);
      octave.phase[axis] = state & 0xFFFF;
      octave.salt[axis] = static_cast<std::uint32_t>(state >> 32);
    }
    octave.weight = weight;
    // Ridges add up; independent signed octaves add as their squares do.
    total += noise.ridged ? weight : weight * weight;
    weight *= noise.gain;
    frequency *= 2.03;
  }
  for (Octave& octave : octaves) {
    octave.weight /= noise.ridged ? total : std::sqrt(total);
  }
  return octaves;
}

}  // namespace terrapin
