#include "mesh/skyline.hpp"

#include <algorithm>
#include <cmath>

#include "support/check.hpp"
#include "terrapin/base/hash.hpp"

namespace terrapin::test {
namespace {

constexpr int plot_metres = 8;
constexpr int square_metres = 4 * plot_metres;
constexpr int squares = 8;  // each way from the origin

struct Hills {
  int solid(int plot_x, int plot_z) const {
    return static_cast<int>(25 * std::sin(0.21 * plot_x + seed) * std::cos(0.17 * plot_z) +
                            6 * unit_float(hash(seed, plot_x, plot_z)));
  }
  int highest(int plot_x, int plot_z) const {
    return solid(plot_x, plot_z) + static_cast<int>(hash(seed, plot_z, plot_x) % 5);
  }

  // Steps along the line, short of its last few metres.
  bool stop(const glm::vec3& eye, const glm::vec3& target) const {
    const auto plot = [](float at) { return static_cast<int>(std::floor(at / plot_metres)); };
    for (int step = 0; step < 2980; ++step) {
      const glm::vec3 p = eye + (target - eye) * (static_cast<float>(step) / 3000);
      if (p.y <= static_cast<float>(solid(plot(p.x), plot(p.z)) + 1) + 0.2F) {
        return true;
      }
    }
    return false;
  }

  int seed;
};

TEST(Skyline, HidesMuchAndOnlyWhatAPlainLineOfSightCannotReach) {
  int hidden = 0;
  for (int seed = 0; seed < 6; ++seed) {
    const Hills hills{seed};
    const glm::vec3 eye(3.5F * static_cast<float>(seed) + 1,
                        hills.solid(seed / 2, 1) + 9 + 4 * seed, 11);
    Skyline skyline;
    Dice dice(seed);
    for (int i = 0; i < 4 * squares * squares; ++i) {
      const auto outward = [](int step) { return step % 2 == 0 ? step / 2 : -1 - step / 2; };
      const int x = outward(i % (2 * squares));
      const int z = outward(i / (2 * squares));
      Silhouette land;
      for (int plot = 0; plot < 16; ++plot) {
        land.solid[plot] =
            static_cast<std::int16_t>(hills.solid(4 * x + plot % 4, 4 * z + plot / 4));
        land.highest[plot] =
            static_cast<std::int16_t>(hills.highest(4 * x + plot % 4, 4 * z + plot / 4));
      }
      const glm::vec3 corner(x * square_metres, 0, z * square_metres);
      if (skyline.admit(land, corner - eye, square_metres)) {
        continue;
      }
      ++hidden;
      const int plot =
          static_cast<int>(std::ranges::max_element(land.highest) - land.highest.begin());
      const glm::vec3 within{dice.unit(), 0, dice.unit()};
      const glm::vec3 top = corner +
                            (glm::vec3(plot % 4, 0, plot / 4) + within) * float{plot_metres} +
                            glm::vec3(0, land.highest[plot] + 1, 0);
      EXPECT_TRUE(hills.stop(eye, top)) << seed << ": " << x << " " << z;
    }
  }
  EXPECT_GT(hidden, 200);
}

}  // namespace
}  // namespace terrapin::test
