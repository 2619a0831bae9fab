// Gradient noise over batches of cells. A value depends on its own point alone, is bit-identical on
// every machine and vector width, and is as fine a billion cells out as at the origin: positions
// are split into lattice cell and fraction in integers. Any thread may call.
#pragma once

#include <cstdint>
#include <span>

#include "terrapin/base/simd.hpp"

namespace terrapin {

struct Noise {
  std::uint64_t seed = 0;
  /// Of the first octave, 2 to 65,536; each later one has about half the last's.
  double wavelength_cells = 64;
  int octaves = 1;
  /// Each octave's height against the last's.
  float gain = 0.5F;
  /// Sharp crests in 0..1, rough on the heights and smooth in the valleys. Otherwise values are
  /// spread about 0, nearly all within +-1.
  bool ridged = false;
};

/// Columns of equal length. Without `y`, the noise is two-dimensional.
struct NoisePoints {
  std::span<const std::int32_t> x{};
  std::span<const std::int32_t> y{};
  std::span<const std::int32_t> z{};
};

void sample_noise(const Noise& noise, const NoisePoints& points, std::span<float> out,
                  Simd simd = Simd::best);

}  // namespace terrapin
