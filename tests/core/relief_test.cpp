// The overworld as it is sampled for smooth far land.
#include "core/overworld.hpp"
#include "support/worlds.hpp"
#include "voxel/smooth_land.hpp"

namespace terrapin::test {
namespace {

std::unique_ptr<Relief> relief_of(const Land& land, TilePos tile) {
  auto relief = std::make_unique<Relief>();
  SmoothLand::of(*land.generator)->sample_relief(tile, *relief);
  return relief;
}

TEST(SmoothLand, IsTheOverworldsAlone) {
  EXPECT_NE(SmoothLand::of(*Land(1).generator), nullptr);
  EXPECT_EQ(SmoothLand::of(*generator("flat")), nullptr);
  EXPECT_EQ(SmoothLand::of(*generator("caverns")), nullptr);
}

TEST(SmoothLand, TilesAgreeOnTheirBorders) {
  const Land land(2);
  for (int level = 1; level <= max_level; ++level) {
    const TilePos tile = TilePos::holding({900, 0, -700}, level);
    const auto west = relief_of(land, tile);
    const auto east = relief_of(land, tile.beside(Face::east));
    for (int z = 0; z <= chunk_size; ++z) {
      const Relief::Point& a = west->points[Relief::index(chunk_size, z)];
      const Relief::Point& b = east->points[Relief::index(0, z)];
      ASSERT_EQ(std::tie(a.ground_y, a.canopy_metres, a.shade, a.top, a.liquid),
                std::tie(b.ground_y, b.canopy_metres, b.shade, b.top, b.liquid))
          << level;
      ASSERT_EQ(west->points[Relief::index(chunk_size + 1, z)].ground_y,
                east->points[Relief::index(1, z)].ground_y);
    }
  }
}

TEST(SmoothLand, NoRiverSlipsBetweenThePointsOfAWideGrid) {
  Land land(8);
  const TilePos fine = TilePos::holding(land.find_biome("river"), 3);
  const TilePos wide = fine.parent().parent().parent();
  const auto near = relief_of(land, fine);
  const auto far = relief_of(land, wide);
  int wet = 0;
  for_each_cell({{0, 0, 0}, {chunk_size - 1, 0, chunk_size - 1}}, [&](BlockPos p) {
    const BlockPos from =
        fine.origin() - wide.origin() + BlockPos{p.x << fine.level, 0, p.z << fine.level};
    const int first = Relief::index(from.x >> wide.level, from.z >> wide.level);
    if (near->points[Relief::index(p.x, p.z)].liquid != air) {
      ++wet;
      ASSERT_TRUE(
          std::ranges::any_of(std::array{0, 1, Relief::size, Relief::size + 1},
                              [&](int step) { return far->points[first + step].liquid != air; }));
    }
  });
  EXPECT_GT(wet, 20);
}

TEST(SmoothLand, HasTheRealGroundAndNearbyItsTreesAreReal) {
  Land land(1);
  const TilePos tile = TilePos::holding(land.find_biome("forest"), 2);
  const auto relief = relief_of(land, tile);
  const auto ground_at = [&](int x, int z) {
    const BlockPos p = tile.origin() + BlockPos{x, 0, z};
    return p + BlockPos{0, land.generator->ground(column_of(p)).height[local_of(p).index()], 0};
  };
  for_each_cell({{0, 0, 0}, {chunk_size, 0, chunk_size}}, [&](BlockPos p) {
    ASSERT_NEAR(relief->points[Relief::index(p.x, p.z)].ground_y,
                ground_at(p.x << tile.level, p.z << tile.level).y + 1, 0.51);
  });
  const auto real = std::ranges::count_if(relief->trees, [&](const FarTree& tree) {
    const std::string_view foot = land.at(ground_at(tree.x, tree.z) + BlockPos{0, 1, 0});
    return foot.ends_with("log") || foot.ends_with("leaves") || foot.ends_with("stone");
  });
  EXPECT_GT(relief->trees.size(), 50);
  EXPECT_GT(real, 0.9 * static_cast<double>(relief->trees.size()));
}

}  // namespace
}  // namespace terrapin::test
