#include "terrapin/gen/noise.hpp"

#include <algorithm>
#include <array>
#include <cassert>

#include "gen/noise_octaves.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "gen/noise.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "base/dispatch.hpp"

HWY_BEFORE_NAMESPACE();
namespace terrapin::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

// Only operations that IEEE 754 defines to the bit, and never MulAdd.
template <class D>
struct NoiseLanes {
  using DU = hn::RebindToUnsigned<D>;
  using DI = hn::RebindToSigned<D>;
  using Floats = hn::Vec<D>;
  using Bits = hn::Vec<DU>;

  // One coordinate, between the lattice planes on either side of it.
  struct Axis {
    Bits low_hash;
    Bits high_hash;
    Floats from_low;
    Floats from_high;
    Floats fade;
  };

  static HWY_INLINE Floats constant(float value) { return hn::Set(D(), value); }
  static HWY_INLINE Floats to_float(Bits bits) {
    return hn::ConvertTo(D(), hn::BitCast(DI(), bits));
  }
  static HWY_INLINE Floats lerp(Floats a, Floats b, Floats t) { return a + (b - a) * t; }

  static HWY_INLINE Axis locate(const std::int32_t* positions, const Octave& octave, int axis) {
    const DU du;
    const auto position = hn::LoadU(DI(), positions);
    const Bits frequency = hn::Set(du, octave.frequency);
    const Bits low_half = hn::Set(du, 0xFFFF);
    // position * frequency needs 48 bits, so it is taken in two halves.
    const Bits fine =
        (hn::BitCast(du, position) & low_half) * frequency + hn::Set(du, octave.phase[axis]);
    const Bits cell =
        hn::BitCast(du, hn::ShiftRight<16>(position)) * frequency + hn::ShiftRight<16>(fine);
    const Bits prime = hn::Set(du, lattice_primes[axis]);
    const Bits hashed = cell * prime + hn::Set(du, octave.salt[axis]);
    const Floats t = to_float(fine & low_half) * constant(0x1p-16F);
    const Floats fade = t * t * t * (t * (t * constant(6) - constant(15)) + constant(10));
    return {hashed, hashed + prime, t, t - constant(1), fade};
  }

  // A corner's gradient is three overlapping fields of its hash, read as signed numbers.
  static HWY_INLINE Bits scramble(Bits corner) {
    const Bits product = corner * hn::Set(DU(), corner_multiplier);
    return product ^ hn::ShiftRight<15>(product);
  }
  static HWY_INLINE Floats slope(Bits gradient, Floats x, Floats z) {
    return to_float(gradient) * x + to_float(hn::ShiftLeft<10>(gradient)) * z;
  }

  template <class Corner>
  static HWY_INLINE Floats blend_square(const Axis& x, const Axis& z, Corner corner) {
    const Floats near = lerp(corner(x.low_hash ^ z.low_hash, x.from_low, z.from_low),
                             corner(x.high_hash ^ z.low_hash, x.from_high, z.from_low), x.fade);
    const Floats far = lerp(corner(x.low_hash ^ z.high_hash, x.from_low, z.from_high),
                            corner(x.high_hash ^ z.high_hash, x.from_high, z.from_high), x.fade);
    return lerp(near, far, z.fade);
  }

  struct FlatCorner {
    HWY_INLINE Floats operator()(Bits hashed, Floats x, Floats z) const {
      return slope(scramble(hashed), x, z);
    }
  };
  struct SolidCorner {
    Bits y_hash;
    Floats y;
    HWY_INLINE Floats operator()(Bits hashed, Floats x, Floats z) const {
      const Bits gradient = scramble(hashed ^ y_hash);
      return slope(gradient, x, z) + to_float(hn::ShiftLeft<20>(gradient)) * y;
    }
  };

  static HWY_INLINE Floats octave_at(const Octave& octave, const NoisePoints& points,
                                     std::size_t i) {
    const Axis x = locate(&points.x[i], octave, 0);
    const Axis z = locate(&points.z[i], octave, 2);
    if (points.y.empty()) {
      return blend_square(x, z, FlatCorner{}) * constant(gradient_scale);
    }
    const Axis y = locate(&points.y[i], octave, 1);
    const Floats below = blend_square(x, z, SolidCorner{y.low_hash, y.from_low});
    const Floats above = blend_square(x, z, SolidCorner{y.high_hash, y.from_high});
    return lerp(below, above, y.fade) * constant(gradient_scale);
  }

  // Fills whole vectors from `i` on, and returns where it stopped.
  static std::size_t sample(std::span<const Octave> octaves, bool ridged, const NoisePoints& points,
                            std::span<float> out, std::size_t i) {
    for (; i + hn::Lanes(D()) <= out.size(); i += hn::Lanes(D())) {
      Floats sum = constant(0);
      Floats roughness = constant(1);
      for (const Octave& octave : octaves) {
        Floats value = octave_at(octave, points, i);
        if (ridged) {
          const Floats crest = constant(1) - hn::Min(hn::Abs(value), constant(1));
          value = crest * crest * roughness;
          roughness = hn::Min(value * constant(ridge_feedback), constant(1));
        }
        sum = sum + value * constant(octave.weight);
      }
      hn::StoreU(sum, D(), &out[i]);
    }
    return i;
  }
};

void sample_octaves(std::span<const Octave> octaves, bool ridged, const NoisePoints& points,
                    std::span<float> out) {
  using Wide = hn::ScalableTag<float>;
  const std::size_t done = NoiseLanes<Wide>::sample(octaves, ridged, points, out, 0);
  if (done == 0) {
    NoiseLanes<hn::CappedTag<float, 1>>::sample(octaves, ridged, points, out, 0);
  } else if (done < out.size()) {  // one more vector, which overlaps the last
    NoiseLanes<Wide>::sample(octaves, ridged, points, out, out.size() - hn::Lanes(Wide()));
  }
}

}  // namespace terrapin::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace terrapin {

HWY_EXPORT(sample_octaves);

void sample_noise(const Noise& noise, const NoisePoints& points, std::span<float> out, Simd simd) {
  assert(points.x.size() == out.size() && points.z.size() == out.size());
  assert(points.y.empty() || points.y.size() == out.size());
  std::array<Octave, max_octaves> storage;
  TERRAPIN_DISPATCH(simd, sample_octaves)(plan_octaves(noise, storage), noise.ridged, points, out);
}

}  // namespace terrapin
#endif
