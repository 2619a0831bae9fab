// A column's ground and water before caves are cut, as arrays, so that a layer of cells is a few
// plain loops.
#pragma once

#include "gen/caves.hpp"
#include "gen/strata.hpp"

namespace terrapin::gen {

class GroundColumn {
 public:
  GroundColumn(const Terrain& terrain, const Strata& strata, const Roles& roles, ColumnPos column);

  void fill(int bottom_y, DenseCells& cells, Simd simd) const;

  /// The small plants, wherever nothing else has taken their cell.
  void sow(int bottom_y, DenseCells& cells) const;

  GroundMap ground;
  Heights ore_ceiling{};
  Heights cave_ceiling{};
  int highest = default_limits.min.y;  ///< Of ground, plants and water.

 private:
  using Layer = std::array<BlockId, chunk_area>;
  // The places whose rock is raised alike.
  struct Bed {
    const BlockId* rock;  // from the world's ceiling down
    std::vector<std::uint16_t> places;
  };

  void cover_layer(std::int16_t y, const Layer& rocks, BlockId* cells) const;

  BlockId water_;

  Heights rock_top_{};
  Heights water_top_{};
  Heights hollow_bottom_{};
  Heights hollow_top_{};
  std::array<BlockId, chunk_area> top_{};
  std::array<BlockId, chunk_area> under_{};
  std::array<BlockId, chunk_area> plant_{};
  std::array<BlockId, chunk_area> water_skin_{};
  std::vector<Bed> beds_;
  int all_rock_top_ = default_limits.max.y;
};

}  // namespace terrapin::gen
