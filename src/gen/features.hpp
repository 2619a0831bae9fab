// Where trees, rocks and ruins stand. Each square of a grid holds at most one, chosen by hash, so
// every chunk that it touches finds it alone and draws its own part.
#pragma once

#include "gen/terrain.hpp"

namespace terrapin::gen {

inline constexpr int feature_square_metres = 7;
inline constexpr int tree_spare_metres = 2;

inline std::uint64_t tree_seed(std::uint64_t world_seed) {
  return hash(world_seed, 32);
}

/// One spot in each square that an area touches, with the dice that chose it.
struct Spots {
  /// The last `spare` rows of a square stay free, so that neighbours never touch. Only squares
  /// whose numbers are multiples of `apart` get one.
  Spots(std::uint64_t seed, const Box& area, int square, int spare, int apart = 1) {
    const auto first = [&](int metres) { return floor_divide(metres, square * apart) * apart; };
    for (int z = first(area.min.z); z <= floor_divide(area.max.z, square); z += apart) {
      for (int x = first(area.min.x); x <= floor_divide(area.max.x, square); x += apart) {
        Dice own(hash(seed, x, z));
        const BlockPos p{x * square + own.between(0, square - 1 - spare), area.min.y,
                         z * square + own.between(0, square - 1 - spare)};
        if (area.contains(p)) {
          points.add(p.x, p.z);
          dice.push_back(own);
        }
      }
    }
  }

  MapPoints points;
  std::vector<Dice> dice;
};

struct Feature {
  const Model* model = nullptr;
  BlockPos foot;  ///< The cell above the ground that it stands on.
  int turn = 0;   ///< Bits that mirror x, mirror z and swap them.
  bool submerged = false;

  Box bounds() const {
    return {foot + BlockPos{-model->radius, Model::space.min.y, -model->radius},
            foot + BlockPos{model->radius, model->top, model->radius}};
  }
  /// Of a column within its bounds. Heights are from the foot.
  std::span<const Model::Run> runs_at(int x, int z) const {
    const int east = (turn & 1) != 0 ? foot.x - x : x - foot.x;
    const int south = (turn & 2) != 0 ? foot.z - z : z - foot.z;
    return (turn & 4) != 0 ? model->at(south, east) : model->at(east, south);
  }
};

/// Those whose feet are in an area.
std::vector<Feature> find_ruins(std::uint64_t seed, const Terrain& terrain, const Box& area);

/// Those that may touch an area, in an order that all areas agree on. Its y is ignored.
std::vector<Feature> find_features(std::uint64_t seed, const Terrain& terrain, const Box& area);

/// Draws the parts that lie in a chunk.
void draw_features(std::span<const Feature> features, const Roles& roles, ChunkPos chunk,
                   DenseCells& cells);

/// Adds the crowns to sites of a grid, whose ground is given.
void add_far_features(std::uint64_t seed, const Terrain& terrain, const Roles& roles,
                      const FarGrid& grid, std::span<const Site> ground, std::span<FarSite> sites);

}  // namespace terrapin::gen
