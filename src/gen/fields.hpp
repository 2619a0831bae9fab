// Noise over points of the map, and the curves that shape it. A released generator gives the same
// bits for ever, so in this folder even the order of a sum of floats may not change.
#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "gen/noise_octaves.hpp"
#include "terrapin/base/hash.hpp"

namespace terrapin::gen {

inline constexpr int sea_top = -1;

/// 0 at `from` and 1 at `to`, which may be the lower.
constexpr float ramp(float from, float to, float value) {
  const float t = (value - from) * (1 / (to - from));
  return std::min(std::max(t, 0.0F), 1.0F);
}
constexpr float ease(float from, float to, float value) {
  const float t = ramp(from, to, value);
  return t * t * (3 - 2 * t);
}
/// A stretch of some value over which a weight goes from 0 to 1.
struct Band {
  float from = 0;
  float to = 1;
};
constexpr float ramp(Band band, float value) {
  return ramp(band.from, band.to, value);
}
constexpr float ease(Band band, float value) {
  return ease(band.from, band.to, value);
}
/// Not std::lerp, whose rounding is each library's own.
constexpr float blend(float a, float b, float t) {
  return a + (b - a) * t;
}

constexpr int floor_divide(int value, int by) {
  return (value - (value < 0 ? by - 1 : 0)) / by;
}
constexpr int floor_of(float value) {
  const int whole = static_cast<int>(value);
  return whole - (value < static_cast<float>(whole) ? 1 : 0);
}

struct MapPoints {
  std::vector<std::int32_t> x;
  std::vector<std::int32_t> z;
  int side = 0;  ///< Unless 0, they are a square grid of this many.
  int step = 1;
  bool has_waters = true;  ///< Rivers and lakes.

  /// `count` x `count` points, `step` apart, x fastest.
  static MapPoints grid(int first_x, int first_z, int count, int step) {
    MapPoints points{std::vector<std::int32_t>(count * count),
                     std::vector<std::int32_t>(count * count), count, step};
    for (int row = 0; row < count; ++row) {
      for (int column = 0; column < count; ++column) {
        points.x[column + row * count] = first_x + column * step;
        points.z[column + row * count] = first_z + row * step;
      }
    }
    return points;
  }
  /// No river or lake shows in very wide cells, and finding them would be most of the work.
  static MapPoints rough_grid(int first_x, int first_z, int count, int step) {
    constexpr int too_wide_for_waters = 512;
    MapPoints points = grid(first_x, first_z, count, step);
    points.has_waters = step < too_wide_for_waters;
    return points;
  }
  void add(int point_x, int point_z) {
    x.push_back(point_x);
    z.push_back(point_z);
  }
  MapPoints shifted(int east, int south) const {
    MapPoints others = *this;
    for (std::size_t i = 0; i < size(); ++i) {
      others.x[i] += east;
      others.z[i] += south;
    }
    return others;
  }
  void reserve(std::size_t count) {
    x.reserve(count);
    z.reserve(count);
  }
  std::size_t size() const { return x.size(); }
};

/// The noise of one world. A Noise's own seed only tells it from the others.
struct Fields {
  void sample(Noise noise, const NoisePoints& points, std::span<float> out) const {
    noise.seed = hash(seed, noise.seed);
    sample_coarse_noise(noise, finest_metres, points, out, simd);
  }
  /// At some of the points, from `first` on: whole rows, if they are a grid.
  void sample(Noise noise, const MapPoints& points, std::size_t first, std::span<float> out) const {
    const auto side = static_cast<std::size_t>(points.side);
    if (side < least_grid_side || side > most_grid_side) {
      sample(noise,
             {.x = std::span(points.x).subspan(first, out.size()),
              .z = std::span(points.z).subspan(first, out.size())},
             out);
      return;
    }
    std::array<std::int32_t, most_grid_side> z{};
    const std::size_t rows = out.size() / side;
    for (std::size_t row = 0; row < rows; ++row) {
      z[row] = points.z[first + row * side];
    }
    noise.seed = hash(seed, noise.seed);
    sample_grid_noise(noise, finest_metres, std::span(points.x).first(side),
                      std::span(z).first(rows), out, simd);
  }
  std::vector<float> operator()(const Noise& noise, const MapPoints& points) const {
    std::vector<float> values(points.size());
    sample(noise, points, 0, values);
    return values;
  }

  std::uint64_t seed = 0;
  Simd simd = Simd::best;
  int finest_metres = 0;  ///< Shorter waves are left out.
};

inline constexpr Noise warmth_noise{
    .seed = 1, .wavelength_cells = 7300, .octaves = 3, .gain = 0.42F};
inline constexpr Noise moisture_noise{
    .seed = 2, .wavelength_cells = 4400, .octaves = 3, .gain = 0.45F};

}  // namespace terrapin::gen
