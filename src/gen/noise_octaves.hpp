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

/// Without those whose wavelength is under `finest_cells`. Ridges are all above zero, so leaving
/// one out would lower the rest.
inline std::span<const Octave> plan_coarse_octaves(const Noise& noise, int finest_cells,
                                                   std::array<Octave, max_octaves>& storage) {
  std::span<const Octave> octaves = plan_octaves(noise, storage);
  while (!noise.ridged && !octaves.empty() &&
         std::int64_t{octaves.back().frequency} * finest_cells > 65536) {
    octaves = octaves.first(octaves.size() - 1);
  }
  return octaves;
}

/// `sample_noise` with only those.
void sample_coarse_noise(const Noise& noise, int finest_cells, const NoisePoints& points,
                         std::span<float> out, Simd simd);

/// The same to the bit at every pair of `x` and `z`, x fastest, in a third of the time. `x`
/// has at least `least_grid_side` places, and `z` at most `most_grid_side`.
inline constexpr std::size_t least_grid_side = 16;
inline constexpr std::size_t most_grid_side = 128;
void sample_grid_noise(const Noise& noise, int finest_cells, std::span<const std::int32_t> x,
                       std::span<const std::int32_t> z, std::span<float> out, Simd simd);

/// Likewise for noise that is not ridged, at each of the places `x` and `z`, for each `y` in turn.
void sample_layered_noise(const Noise& noise, const NoisePoints& points, std::span<float> out,
                          Simd simd);

}  // namespace terrapin
