// One octave of 3D gradient noise at the same points, against stb_perlin.
#include "terrapin/gen/noise.hpp"

#include "bench.hpp"
#include "peers.hpp"

namespace terrapin::bench {

void noise() {
  constexpr float wavelength = 23.7F;
  constexpr int rounds = 301;
  std::array<std::vector<std::int32_t>, 3> cells;
  std::array<std::vector<float>, 3> scaled;  // stb is spared the scaling
  for_each_cell(whole_chunk + BlockPos{500, -40, -300}, [&](BlockPos p) {
    for (int axis = 0; axis < 3; ++axis) {
      cells[axis].push_back(p[axis]);
      scaled[axis].push_back(static_cast<float>(p[axis]) / wavelength);
    }
  });

  std::vector<float> out(chunk_cells);
  std::array<std::vector<double>, 3> times;
  for (int round = 0; round < rounds; ++round) {
    const auto ours = [&](Simd simd) {
      return seconds_for([&] {
        sample_noise({1, wavelength}, {cells[0], cells[1], cells[2]}, out, simd);
      });
    };
    times[0].push_back(ours(Simd::best));
    times[1].push_back(ours(Simd::scalar));
    times[2].push_back(seconds_for([&] { stb_noise(scaled[0], scaled[1], scaled[2], out); }));
  }
  const auto rate = [&](int which) { return chunk_cells / percentile(times[which], 0.5) / 1e6; };
  fmt::print(
      "3D gradient noise, million points a second\n  ours {:.0f}\n  ours, scalar {:.0f}\n  "
      "stb_perlin {:.0f}\n",
      rate(0), rate(1), rate(2));
  fmt::print(
      R"({{"benchmark": "noise", "ratio": {:.2f}, "million_per_second": {:.1f}, "scalar_million_per_second": {:.1f}, "peer_million_per_second": {:.1f}}})"
      "\n",
      rate(0) / rate(2), rate(0), rate(1), rate(2));
}

}  // namespace terrapin::bench
