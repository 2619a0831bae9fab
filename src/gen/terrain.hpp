// The overworld seen from above: everything that depends on x and z alone.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "gen/roles.hpp"
#include "terrapin/gen/noise.hpp"

namespace terrapin::gen {

inline constexpr int sea_top = -1;

enum class Biome : std::uint8_t {
  plains,
  forest,
  taiga,
  desert,
  beach,
  ocean,
  mountains,
  snowfield
};
std::string_view name_of(Biome biome);

/// One cell of the map.
struct Site {
  int height = 0;  ///< The y of the top ground cell.
  BlockId top = air;
  BlockId under = air;  ///< What lies between `top` and the stone.
  int soil_depth = 0;   ///< Cells of `top` and `under` together.
  int cave_roof = 0;    ///< Caves stay this many cells below the surface; 0 at their mouths.
  float woods = 0;      ///< The chance of a tree, where one could stand.
  Biome biome = Biome::plains;
};

struct MapPoints {
  std::vector<std::int32_t> x;
  std::vector<std::int32_t> z;

  /// `count` x `count` points, `step` apart, x fastest.
  static MapPoints grid(int first_x, int first_z, int count, int step);
  void add(int point_x, int point_z) {
    x.push_back(point_x);
    z.push_back(point_z);
  }
};

class Terrain {
 public:
  Terrain(std::uint64_t seed, const Roles& roles, Simd simd)
      : seed_(seed), roles_(roles), simd_(simd) {}

  /// Each site depends on its own point alone, whatever else is in the batch.
  std::vector<Site> sites(const MapPoints& points) const;

 private:
  struct Climate;

  std::vector<float> field(Noise noise, const MapPoints& points) const;
  std::vector<float> heights(const MapPoints& points) const;
  Site settle(float height, float slope, const Climate& climate) const;

  std::uint64_t seed_;
  Roles roles_;
  Simd simd_;
};

}  // namespace terrapin::gen
