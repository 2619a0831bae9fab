#include <cmath>
#include <cstring>

#include "core/every_simd.hpp"
#include "gen/noise_octaves.hpp"
#include "support/worlds.hpp"

namespace terrapin::test {
namespace {

// One point, in 64-bit integers and doubles, straight from the definition.
double plain_octave(const Octave& octave, BlockPos p, bool solid) {
  double sum = 0;
  for (int corner = 0; corner < 8; ++corner) {
    std::uint32_t hashed = 0;
    std::array<double, 3> offset{};
    double weight = 1;
    for (int axis = 0; axis < 3; ++axis) {
      const int side = corner >> axis & 1;
      if (axis == 1 && !solid) {
        weight *= side;
        continue;
      }
      const std::int64_t scaled = std::int64_t{p[axis]} * octave.frequency + octave.phase[axis];
      const double t = static_cast<double>(scaled & 0xFFFF) / 65536;
      const double fade = t * t * t * (t * (t * 6 - 15) + 10);
      hashed ^= static_cast<std::uint32_t>((scaled >> 16) + side) * lattice_primes[axis] +
                octave.salt[axis];
      offset[axis] = t - side;
      weight *= side == 1 ? fade : 1 - fade;
    }
    hashed *= corner_multiplier;
    hashed ^= hashed >> 15;
    const auto component = [&](int shift) {
      return static_cast<double>(static_cast<std::int32_t>(hashed << shift));
    };
    sum +=
        weight * (component(0) * offset[0] + component(20) * offset[1] + component(10) * offset[2]);
  }
  return sum * gradient_scale;
}

struct Cloud {
  // An odd count leaves a part of a vector over.
  explicit Cloud(const Box& box) {
    Dice dice(3);
    for (int i = 0; i < 1003; ++i) {
      const BlockPos p = any_cell(dice, box);
      x.push_back(p.x);
      y.push_back(p.y);
      z.push_back(p.z);
    }
  }

  std::vector<float> sample(const Noise& noise, bool solid, Simd simd = Simd::best) const {
    std::vector<float> out(x.size());
    sample_noise(noise, {x, solid ? y : std::span<const int>(), z}, out, simd);
    return out;
  }

  std::vector<int> x;
  std::vector<int> y;
  std::vector<int> z;
};

TEST(Noise, FollowsItsDefinitionAnywhereInTheWorld) {
  const Cloud cloud(default_limits);
  const Noise noise{5, 91.3, 3};
  std::array<Octave, max_octaves> storage;
  for (const bool solid : {false, true}) {
    const std::vector<float> values = cloud.sample(noise, solid);
    for (std::size_t i = 0; i < values.size(); ++i) {
      double expected = 0;
      for (const Octave& octave : plan_octaves(noise, storage)) {
        expected +=
            octave.weight * plain_octave(octave, {cloud.x[i], cloud.y[i], cloud.z[i]}, solid);
      }
      ASSERT_NEAR(values[i], expected, 1e-4);
    }
  }
}

TEST(Noise, IsBitIdenticalAtEveryVectorWidth) {
  const Cloud cloud(default_limits);
  for (const Noise& noise : {Noise{1, 2}, Noise{2, 4000, 9}, Noise{3, 77, 5, 0.6F, true}}) {
    for (const bool solid : {false, true}) {
      const std::vector<float> scalar = cloud.sample(noise, solid, Simd::scalar);
      on_every_simd([&](Simd simd) {
        EXPECT_EQ(std::memcmp(cloud.sample(noise, solid, simd).data(), scalar.data(),
                              scalar.size() * sizeof(float)),
                  0);
      });
    }
  }
}

TEST(Noise, OnAGridIsTheSameToTheBit) {
  Dice dice(4);
  for (int round = 0; round < 40; ++round) {
    const Noise noise{mix(round), 1.0 * dice.between(2, 3000), dice.between(1, 9), 0.5F,
                      round % 5 == 0};
    const BlockPos first = any_cell(dice, default_limits.grown(-100));
    const int step = std::array{1, 1, 7, 96}[round % 4];
    const int finest = round % 3 == 0 ? step : 0;
    std::vector<int> x(dice.between(least_grid_side, 40));
    std::vector<int> z(dice.between(1, most_grid_side));
    std::ranges::generate(x, [&, at = first.x]() mutable { return at += step; });
    std::ranges::generate(z, [&, at = first.z]() mutable { return at += step; });
    std::vector<int> every_x;
    std::vector<int> every_z;
    for (const int row : z) {
      every_x.insert(every_x.end(), x.begin(), x.end());
      every_z.insert(every_z.end(), x.size(), row);
    }
    std::vector<float> expected(every_x.size());
    sample_coarse_noise(noise, finest, {.x = every_x, .z = every_z}, expected, Simd::scalar);
    on_every_simd([&](Simd simd) {
      std::vector<float> grid(expected.size());
      sample_grid_noise(noise, finest, x, z, grid, simd);
      EXPECT_EQ(grid, expected) << round;
    });
  }
}

TEST(Noise, InLayersIsTheSameToTheBit) {
  Dice dice(5);
  for (int round = 0; round < 40; ++round) {
    const Noise noise{mix(round), 1.0 * dice.between(2, 300), dice.between(1, 5), 0.5F};
    std::vector<int> x(dice.between(least_grid_side, 90));
    std::vector<int> z(x.size());
    std::vector<int> y(dice.between(1, 20));
    std::ranges::generate(x, [&] { return any_cell(dice, default_limits).x; });
    std::ranges::generate(z, [&] { return any_cell(dice, default_limits).z; });
    std::ranges::generate(
        y, [&, at = dice.between(-300, 300)]() mutable { return at += dice.between(0, 9); });
    std::vector<float> expected(x.size() * y.size());
    for (std::size_t layer = 0; layer < y.size(); ++layer) {
      sample_noise(noise, {x, std::vector(x.size(), y[layer]), z},
                   std::span(expected).subspan(layer * x.size(), x.size()), Simd::scalar);
    }
    on_every_simd([&](Simd simd) {
      std::vector<float> layers(expected.size());
      sample_layered_noise(noise, {x, y, z}, layers, simd);
      EXPECT_EQ(layers, expected) << round;
    });
  }
}

TEST(Noise, IsSmoothAndLivelyAtTheEdgeOfTheWorld) {
  Cloud cloud(
      {{max_coordinate - 5000, 0, -max_coordinate}, {max_coordinate, 500, 5000 - max_coordinate}});
  const std::vector<float> here = cloud.sample({9, 100}, true);
  for (int& x : cloud.x) {
    --x;
  }
  const std::vector<float> beside = cloud.sample({9, 100}, true);
  for (std::size_t i = 0; i < here.size(); ++i) {
    ASSERT_NE(here[i], beside[i]);
    ASSERT_NEAR(here[i], beside[i], 0.05);
  }
  EXPECT_GT(std::ranges::max(here), 0.6);
  EXPECT_LT(std::ranges::min(here), -0.6);
}

}  // namespace
}  // namespace terrapin::test
