// Each octave is a pattern of stripes along the slope. Stripes that turn with the slope about one
// origin would crowd together far from it, so each lattice point has an origin of its own, and the
// four nearest are blended as phasors.
#include "gen/gullies.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "gen/gullies.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "base/dispatch.hpp"

HWY_BEFORE_NAMESPACE();
namespace terrapin::gen::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

// Only operations that IEEE 754 defines to the bit, and never MulAdd.
template <class D>
struct GullyLanes {
  using DI = hn::RebindToSigned<D>;
  using DU = hn::RebindToUnsigned<D>;
  using Floats = hn::Vec<D>;

  static HWY_INLINE Floats constant(float value) { return hn::Set(D(), value); }
  static HWY_INLINE Floats smooth(Floats value) {
    const Floats t = hn::Min(value, constant(1));
    return t * t * (constant(3) - t - t);
  }
  static HWY_INLINE Floats length(Floats a, Floats b) {
    return hn::Sqrt(a * a + b * b) + constant(1e-6F);
  }

  // Within 0.2% of the sine, for turns above -8.
  static HWY_INLINE Floats sine_of_turns(Floats turns) {
    const Floats shifted = turns + constant(8);
    const Floats t =
        constant(2) * (shifted - hn::ConvertTo(D(), hn::ConvertTo(DI(), shifted))) - constant(1);
    const Floats parabola = constant(-4) * t * (constant(1) - hn::Abs(t));
    return parabola * (constant(0.775F) + constant(0.225F) * hn::Abs(parabola));
  }

  // One octave, whose lattice is 2^shift metres wide. It fills whole vectors from `i` on, and
  // returns where it stopped.
  static std::size_t carve(std::uint32_t salt, int shift, float metres, const MapPoints& points,
                           Slopes& slopes, std::span<float> rise, std::size_t i) {
    const DI di;
    const DU du;
    const Floats per_metre = constant(1 / static_cast<float>(1 << shift));
    for (; i + hn::Lanes(D()) <= rise.size(); i += hn::Lanes(D())) {
      // Lattices that shared their lines would show them.
      const auto x = hn::LoadU(di, &points.x[i]) + hn::Set(di, static_cast<int>(salt & 255));
      const auto z = hn::LoadU(di, &points.z[i]) + hn::Set(di, static_cast<int>(salt >> 24));
      const Floats u = hn::ConvertTo(D(), x & hn::Set(di, (1 << shift) - 1)) * per_metre;
      const Floats v = hn::ConvertTo(D(), z & hn::Set(di, (1 << shift) - 1)) * per_metre;
      const Floats east = hn::LoadU(D(), &slopes.x[i]);
      const Floats south = hn::LoadU(D(), &slopes.z[i]);
      const Floats steepness = length(east, south);
      const Floats across_x = south / steepness;
      const Floats across_z = hn::Neg(east) / steepness;

      Floats cosine = constant(0);
      Floats sine = constant(0);
      for (int corner = 0; corner < 4; ++corner) {
        const auto column = hn::BitCast(du, hn::ShiftRightSame(x, shift) + hn::Set(di, corner & 1));
        const auto row = hn::BitCast(du, hn::ShiftRightSame(z, shift) + hn::Set(di, corner >> 1));
        auto own = (column * hn::Set(du, 0x9E3779B1) + hn::Set(du, salt)) ^
                   (row * hn::Set(du, 0x85EBCA77));
        own = (own ^ hn::ShiftRight<15>(own)) * hn::Set(du, 0x27D4EB2F);
        const Floats from_x = u - constant(static_cast<float>(corner & 1));
        const Floats from_z = v - constant(static_cast<float>(corner >> 1));
        const Floats turns =
            hn::ConvertTo(D(), hn::BitCast(di, hn::ShiftRight<16>(own))) * constant(0.6F / 65536) +
            constant(0.9F) * (from_x * across_x + from_z * across_z);
        const Floats weight =
            smooth(constant(1) - hn::Abs(from_x)) * smooth(constant(1) - hn::Abs(from_z));
        cosine = cosine + weight * sine_of_turns(turns + constant(0.25F));
        sine = sine + weight * sine_of_turns(turns);
      }

      const Floats agreement = length(cosine, sine);
      const Floats height = constant(metres) * smooth(steepness * constant(1.8F)) *
                            smooth(agreement * constant(1.25F));
      const Floats from_spur =
          hn::Sqrt(hn::Max(constant(2) - constant(2) * cosine / agreement, constant(0)));
      const Floats tilt = constant(-4) * height * sine / agreement * per_metre;
      hn::StoreU(hn::LoadU(D(), &rise[i]) + height * (constant(1.1F) - from_spur), D(), &rise[i]);
      hn::StoreU(east + tilt * across_x, D(), &slopes.x[i]);
      hn::StoreU(south + tilt * across_z, D(), &slopes.z[i]);
    }
    return i;
  }
};

void carve_octave(std::uint32_t salt, int shift, float metres, const MapPoints& points,
                  Slopes& slopes, std::span<float> rise) {
  const std::size_t done =
      GullyLanes<hn::ScalableTag<float>>::carve(salt, shift, metres, points, slopes, rise, 0);
  GullyLanes<hn::CappedTag<float, 1>>::carve(salt, shift, metres, points, slopes, rise, done);
}

}  // namespace terrapin::gen::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace terrapin::gen {

HWY_EXPORT(carve_octave);

std::vector<float> carve_gullies(const Fields& fields, const MapPoints& points, Slopes& slopes) {
  std::vector<float> rise(points.size());
  int shift = 8;
  for (const float metres : {30.0F, 14.0F, 6.5F, 2.8F}) {
    if (1 << shift <= fields.finest_metres) {
      break;
    }
    const auto salt = static_cast<std::uint32_t>(hash(fields.seed, 15, shift));
    TERRAPIN_DISPATCH(fields.simd, carve_octave)(salt, shift--, metres, points, slopes, rise);
  }
  return rise;
}

}  // namespace terrapin::gen
#endif
