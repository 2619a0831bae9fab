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

// A grid's row, between the lattice planes on either side of it.
struct RowAxis {
  std::uint32_t low_hash;
  float from_low;
  float fade;
};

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

  // The same, for many places along its last axis.
  struct Gradient {
    Floats along_others;
    Floats per_step;
    HWY_INLINE Floats at(Floats place) const { return along_others + per_step * place; }
  };
  static HWY_INLINE Gradient gradient_at(Bits corner, Floats x) {
    const Bits gradient = scramble(corner);
    return {to_float(gradient) * x, to_float(hn::ShiftLeft<10>(gradient))};
  }

  static HWY_INLINE Gradient gradient_at(Bits corner, Floats x, Floats z) {
    const Bits gradient = scramble(corner);
    return {slope(gradient, x, z), to_float(hn::ShiftLeft<20>(gradient))};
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

  // `roughness` goes on from one octave to the next.
  static HWY_INLINE Floats fold_into_ridge(Floats value, Floats& roughness) {
    const Floats crest = constant(1) - hn::Min(hn::Abs(value), constant(1));
    const Floats ridge = crest * crest * roughness;
    roughness = hn::Min(ridge * constant(ridge_feedback), constant(1));
    return ridge;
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
          value = fold_into_ridge(value, roughness);
        }
        sum = sum + value * constant(octave.weight);
      }
      hn::StoreU(sum, D(), &out[i]);
    }
    return i;
  }

  // A vector of columns, down all the rows. Its corners change only where a row crosses the
  // lattice.
  static void add_octave(const Octave& octave, const std::int32_t* columns,
                         std::span<const RowAxis> rows, float* sums, float* roughness_if_ridged) {
    const Axis x = locate(columns, octave, 0);
    for (std::size_t row = 0; row < rows.size();) {
      const Bits low = hn::Set(DU(), rows[row].low_hash);
      const Bits high = low + hn::Set(DU(), lattice_primes[2]);
      const Gradient north_west = gradient_at(x.low_hash ^ low, x.from_low);
      const Gradient north_east = gradient_at(x.high_hash ^ low, x.from_high);
      const Gradient south_west = gradient_at(x.low_hash ^ high, x.from_low);
      const Gradient south_east = gradient_at(x.high_hash ^ high, x.from_high);
      do {
        const Floats from_low = constant(rows[row].from_low);
        const Floats from_high = from_low - constant(1);
        const Floats near = lerp(north_west.at(from_low), north_east.at(from_low), x.fade);
        const Floats far = lerp(south_west.at(from_high), south_east.at(from_high), x.fade);
        Floats value = lerp(near, far, constant(rows[row].fade)) * constant(gradient_scale);
        if (roughness_if_ridged != nullptr) {
          Floats roughness = hn::LoadU(D(), roughness_if_ridged + row * hn::Lanes(D()));
          value = fold_into_ridge(value, roughness);
          hn::StoreU(roughness, D(), roughness_if_ridged + row * hn::Lanes(D()));
        }
        float* sum = sums + row * hn::Lanes(D());
        hn::StoreU(hn::LoadU(D(), sum) + value * constant(octave.weight), D(), sum);
        ++row;
      } while (row < rows.size() && rows[row].low_hash == rows[row - 1].low_hash);
    }
  }

  // Likewise for a vector of places on the map, up all the layers.
  static void add_solid_octave(const Octave& octave, const std::int32_t* places_x,
                               const std::int32_t* places_z, std::span<const RowAxis> layers,
                               float* sums) {
    const Axis x = locate(places_x, octave, 0);
    const Axis z = locate(places_z, octave, 2);
    using Square = std::array<Gradient, 4>;
    const auto square_at = [&](std::uint32_t y_hash) HWY_ATTR {
      const Bits north = z.low_hash ^ hn::Set(DU(), y_hash);
      const Bits south = z.high_hash ^ hn::Set(DU(), y_hash);
      return Square{gradient_at(x.low_hash ^ north, x.from_low, z.from_low),
                    gradient_at(x.high_hash ^ north, x.from_high, z.from_low),
                    gradient_at(x.low_hash ^ south, x.from_low, z.from_high),
                    gradient_at(x.high_hash ^ south, x.from_high, z.from_high)};
    };
    const auto blend = [&](const Square& square, float from) HWY_ATTR {
      const Floats y = constant(from);
      return lerp(lerp(square[0].at(y), square[1].at(y), x.fade),
                  lerp(square[2].at(y), square[3].at(y), x.fade), z.fade);
    };
    for (std::size_t layer = 0; layer < layers.size();) {
      const Square below = square_at(layers[layer].low_hash);
      const Square above = square_at(layers[layer].low_hash + lattice_primes[1]);
      do {
        const RowAxis& y = layers[layer];
        const Floats value =
            lerp(blend(below, y.from_low), blend(above, y.from_low - 1), constant(y.fade)) *
            constant(gradient_scale);
        float* sum = sums + layer * hn::Lanes(D());
        hn::StoreU(hn::LoadU(D(), sum) + value * constant(octave.weight), D(), sum);
        ++layer;
      } while (layer < layers.size() && layers[layer].low_hash == layers[layer - 1].low_hash);
    }
  }
};

using GridTag = hn::CappedTag<float, least_grid_side>;
using GridSums = std::array<float, least_grid_side * most_grid_side>;

// Fills `out`, a row for each of `places` along an axis, a vector of columns at a time.
// `add(octave, first column, rows, sums)` is called for each octave in order.
template <class Add>
HWY_INLINE void sum_by_columns(std::span<const Octave> octaves,
                               std::span<const std::int32_t> places, int axis, std::span<float> out,
                               Add add) {
  std::array<std::array<RowAxis, most_grid_side>, max_octaves> rows;
  for (std::size_t octave = 0; octave < octaves.size(); ++octave) {
    for (std::size_t row = 0; row < places.size(); ++row) {
      const auto own =
          NoiseLanes<hn::CappedTag<float, 1>>::locate(&places[row], octaves[octave], axis);
      rows[octave][row] = {hn::GetLane(own.low_hash), hn::GetLane(own.from_low),
                           hn::GetLane(own.fade)};
    }
  }
  const std::size_t lanes = hn::Lanes(GridTag());
  const std::size_t columns = places.empty() ? 0 : out.size() / places.size();
  GridSums sums;
  for (std::size_t next = 0; next < columns; next += lanes) {
    const std::size_t first = std::min(next, columns - lanes);  // the last may overlap
    std::fill_n(sums.begin(), lanes * places.size(), 0.0F);
    for (std::size_t octave = 0; octave < octaves.size(); ++octave) {
      add(octave, first, std::span(rows[octave]).first(places.size()), sums.data());
    }
    for (std::size_t row = 0; row < places.size(); ++row) {
      hn::StoreU(hn::LoadU(GridTag(), &sums[row * lanes]), GridTag(), &out[first + row * columns]);
    }
  }
}

void sample_grid(std::span<const Octave> octaves, bool ridged, std::span<const std::int32_t> x,
                 std::span<const std::int32_t> z, std::span<float> out) {
  GridSums roughness;
  sum_by_columns(
      octaves, z, 2, out,
      [&](std::size_t octave, std::size_t first, std::span<const RowAxis> rows, float* sums)
          HWY_ATTR {
            std::fill_n(roughness.begin(),
                        ridged && octave == 0 ? hn::Lanes(GridTag()) * rows.size() : 0, 1.0F);
            NoiseLanes<GridTag>::add_octave(octaves[octave], &x[first], rows, sums,
                                            ridged ? roughness.data() : nullptr);
          });
}

void sample_layers(std::span<const Octave> octaves, const NoisePoints& points,
                   std::span<float> out) {
  sum_by_columns(octaves, points.y, 1, out,
                 [&](std::size_t octave, std::size_t first, std::span<const RowAxis> layers,
                     float* sums) HWY_ATTR {
                   NoiseLanes<GridTag>::add_solid_octave(octaves[octave], &points.x[first],
                                                         &points.z[first], layers, sums);
                 });
}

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
HWY_EXPORT(sample_grid);
HWY_EXPORT(sample_layers);

void sample_layered_noise(const Noise& noise, const NoisePoints& points, std::span<float> out,
                          Simd simd) {
  assert(points.x.size() == points.z.size() && points.x.size() * points.y.size() == out.size());
  assert(points.x.size() >= least_grid_side && points.y.size() <= most_grid_side && !noise.ridged);
  std::array<Octave, max_octaves> storage;
  TERRAPIN_DISPATCH(simd, sample_layers)(plan_octaves(noise, storage), points, out);
}

void sample_grid_noise(const Noise& noise, int finest_cells, std::span<const std::int32_t> x,
                       std::span<const std::int32_t> z, std::span<float> out, Simd simd) {
  assert(x.size() * z.size() == out.size());
  assert(x.size() >= least_grid_side && z.size() <= most_grid_side);
  std::array<Octave, max_octaves> storage;
  TERRAPIN_DISPATCH(simd, sample_grid)
  (plan_coarse_octaves(noise, finest_cells, storage), noise.ridged, x, z, out);
}

void sample_coarse_noise(const Noise& noise, int finest_cells, const NoisePoints& points,
                         std::span<float> out, Simd simd) {
  assert(points.x.size() == out.size() && points.z.size() == out.size());
  assert(points.y.empty() || points.y.size() == out.size());
  std::array<Octave, max_octaves> storage;
  const std::span<const Octave> octaves = plan_coarse_octaves(noise, finest_cells, storage);
  TERRAPIN_DISPATCH(simd, sample_octaves)(octaves, noise.ridged, points, out);
}

void sample_noise(const Noise& noise, const NoisePoints& points, std::span<float> out, Simd simd) {
  sample_coarse_noise(noise, 0, points, out, simd);
}

}  // namespace terrapin
#endif
