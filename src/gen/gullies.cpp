// Each octave is a pattern of stripes along the slope. Stripes that turn with the slope about one
// origin would crowd together far from it, so each lattice point has an origin of its own, and the
// four nearest are blended as phasors.
#include "gen/gullies.hpp"

#include <array>
#include <cmath>

#include "gen/fields.hpp"

namespace terrapin::gen {
namespace {

struct Stripes {
  int shift;  // the lattice is 2^shift metres wide
  float height_metres;
};
constexpr std::array<Stripes, 4> octaves{{{8, 30}, {7, 14}, {6, 6.5F}, {5, 2.8F}}};
constexpr float stripes_a_cell = 0.9F;

// Within 0.2% of the sine, for turns above -8.
float sine_of_turns(float turns) {
  const float shifted = turns + 8;
  const float t = 2 * (shifted - static_cast<float>(static_cast<int>(shifted))) - 1;
  const float parabola = -4 * t * (1 - std::abs(t));
  return parabola * (0.775F + 0.225F * std::abs(parabola));
}

struct Phasor {
  float cosine = 0;
  float sine = 0;
};

Phasor blend_stripes(std::uint64_t seed, int x, int z, int shift, Slope across) {
  const auto fraction = [&](int at) {
    return static_cast<float>(at & ((1 << shift) - 1)) / static_cast<float>(1 << shift);
  };
  const float u = fraction(x);
  const float v = fraction(z);
  const float east = ease(0, 1, u);
  const float south = ease(0, 1, v);
  const std::array<float, 4> weights{(1 - east) * (1 - south), east * (1 - south),
                                     (1 - east) * south, east * south};
  std::array<float, 4> turns{};
  for (int corner = 0; corner < 4; ++corner) {
    const int dx = corner & 1;
    const int dz = corner >> 1;
    const std::uint64_t own =
        mix(seed + static_cast<std::uint64_t>((x >> shift) + dx) * 0x9E3779B1 +
            (static_cast<std::uint64_t>((z >> shift) + dz) << 32));
    turns[corner] =
        unit_float(own) * 0.6F + stripes_a_cell * ((u - static_cast<float>(dx)) * across.x +
                                                   (v - static_cast<float>(dz)) * across.z);
  }
  Phasor sum;
  for (int corner = 0; corner < 4; ++corner) {
    sum.cosine += weights[corner] * sine_of_turns(turns[corner] + 0.25F);
    sum.sine += weights[corner] * sine_of_turns(turns[corner]);
  }
  return sum;
}

}  // namespace

float carve_gullies(std::uint64_t seed, int x, int z, Slope slope) {
  float rise = 0;
  for (const Stripes& octave : octaves) {
    const float steepness = std::sqrt(slope.x * slope.x + slope.z * slope.z) + 1e-6F;
    const Slope across{slope.z / steepness, -slope.x / steepness};
    seed = mix(seed);
    // Lattices that shared their lines would show them.
    const int offset = static_cast<int>(seed & 255);
    const Phasor stripe = blend_stripes(seed, x + offset, z + 3 * offset, octave.shift, across);
    const float length =
        std::sqrt(stripe.cosine * stripe.cosine + stripe.sine * stripe.sine) + 1e-6F;
    const float height = octave.height_metres * ease(0, 0.55F, steepness) * ease(0, 0.8F, length);
    rise += height * (1.1F - std::sqrt(std::max(2 - 2 * stripe.cosine / length, 0.0F)));
    const float tilt = -4 * height * stripe.sine / length / static_cast<float>(1 << octave.shift);
    slope = {slope.x + tilt * across.x, slope.z + tilt * across.z};
  }
  return rise;
}

}  // namespace terrapin::gen
