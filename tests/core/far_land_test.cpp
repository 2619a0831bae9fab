#include "terrapin/world/far_land.hpp"

#include <set>

#include "mesh/far_mesher.hpp"
#include "support/worlds.hpp"
#include "terrapin/store/world_file.hpp"

namespace terrapin::test {
namespace {

BlockId block_in(const FarLand& land, int x, int y, int z) {
  for (const FarRun& run : land.at(FarLand::index(x, z))) {
    if (run.bottom <= y && y <= run.top) {
      return run.block;
    }
  }
  return air;
}

class FarAway : public testing::Test {
 protected:
  explicit FarAway(const std::string& name = "flat")
      : world({blocks(), generator(name), file, make_inline_runner()}) {}

  FarLand survey(TilePos tile) const {
    return must(survey_tile(*blocks(), world.generator(), *file, tile));
  }
  // What a level shows at a place.
  BlockId seen(int level, BlockPos p) const {
    const LocalPos cell = local_of({p.x >> level, 0, p.z >> level});
    return block_in(survey(TilePos::holding(p, level)), cell.x, p.y, cell.z);
  }

  std::shared_ptr<WorldFile> file = must(WorldFile::open({}, blocks(), {}));
  World world;
};

TEST_F(FarAway, ABuildingShowsToTheMetreWhileItIsBigEnoughAndGoesWhenRemoved) {
  const Box tower{{-8, 0, -8}, {7, 36, 7}};  // across four tiles at every level
  fill(world, tower, "boulder");
  for (int level = 0; level <= max_level; ++level) {
    EXPECT_EQ(seen(level, {-1, 36, 0}), level <= 4 ? block("boulder") : air) << level;
    EXPECT_EQ(seen(level, {-1, 37, 0}), air) << level;
  }
  fill(world, tower, "air");
  for (int level = 0; level <= max_level; ++level) {
    EXPECT_EQ(seen(level, {-1, 0, 0}), air) << level;
    EXPECT_EQ(seen(level, {-1, -1, 0}), block("grass")) << level;
  }
}

TEST_F(FarAway, AThinWallSurvivesAsLongAsItIsLong) {
  fill(world, {{0, 0, 77}, {511, 9, 77}}, "sand");
  for (int level = 0; level <= 10; ++level) {
    EXPECT_EQ(seen(level, {100, 9, 77}), block("sand")) << level;
  }
}

TEST_F(FarAway, APitShowsItsDepthAndItsRock) {
  fill(world, {{0, -40, 0}, {63, -1, 63}}, "air");
  for (int level = 0; level <= 6; ++level) {
    EXPECT_EQ(seen(level, {9, -40, 9}), air) << level;
    EXPECT_EQ(seen(level, {9, -41, 9}), block("stone")) << level;
    EXPECT_EQ(seen(level, {-1, -9, 9}), block("stone")) << level;
  }
  EXPECT_EQ(seen(8, {9, -1, 9}), block("grass"));
}

class FarOverworld : public FarAway {
 protected:
  FarOverworld() : FarAway("overworld") {}
};

TEST_F(FarOverworld, EveryLevelIsTheLandInTheMiddleOfItsCells) {
  Dice dice(1);
  std::set<BlockId> tops;
  for (int i = 0; i < 400; ++i) {
    const int level = i % (max_level + 1);
    const BlockPos spot = any_cell(dice, Box{{}, {}}.grown(20'000));
    BlockPos p{(spot.x >> level << level) + (1 << level) / 2, 0,
               (spot.z >> level << level) + (1 << level) / 2};
    p.y = world.generator().ground(column_of(p)).height[local_of(p).index()];
    must(world.load({p, p + BlockPos{0, 11, 0}}, Readiness::blocks));
    const bool is_deep = world.cell_at(p + BlockPos{0, 11, 0}).block == block("water") || p.y < -11;
    const BlockId near = world.cell_at(p).block;
    if (p.y < -1) {
      EXPECT_THAT(seen(level, {p.x, -1, p.z}),
                  testing::AnyOf(block("water"), block("snow")));  // or ice
      EXPECT_NE(seen(level, {p.x, 0, p.z}), block("water"));
    }
    if (!is_deep && near != air) {  // not the hidden deep, nor a cave's mouth
      const FarLand land = survey(TilePos::holding(p, level));
      const LocalPos cell = local_of({p.x >> level, 0, p.z >> level});
      EXPECT_EQ(block_in(land, cell.x, p.y, cell.z), near) << p;
      EXPECT_EQ(land.relief[FarLand::index(cell.x, cell.z)], p.y) << p;
      tops.insert(near);
    }
    world.trim();
  }
  EXPECT_THAT(
      tops, testing::IsSupersetOf({block("grass"), block("sand"), block("snow"), block("stone")}));
}

TEST_F(FarOverworld, ForestsCoverAboutAsMuchAtEveryLevel) {
  std::vector<double> shares;
  for (const int level : {0, 1, 2, 3, 4, 5}) {
    int wooded = 0;
    const int tiles = 32 >> level;
    for_each_cell({{0, 0, -tiles}, {tiles - 1, 0, -1}}, [&](BlockPos tile) {
      const FarLand land = survey({level, tile.x, tile.z});
      for_each_cell({{0, 0, 0}, {31, 0, 31}}, [&](BlockPos p) {
        wooded += land.at(FarLand::index(p.x, p.z)).back().block == block("leaves");
      });
    });
    shares.push_back(wooded / 1024.0 / tiles / tiles);
  }
  EXPECT_GT(shares[0], 0.05);
  // Wide cells hide the gaps between trees, as a low angle of view does.
  EXPECT_THAT(shares,
              testing::Each(AllOf(testing::Gt(0.8 * shares[0]), testing::Lt(2.5 * shares[0]))));
}

TEST_F(FarOverworld, APitInRoughLandHasNoLid) {
  fill(world, {{-64, 20, -64}, {63, 500, 63}}, "air");
  for (int level = 1; level <= 6; ++level) {
    const FarLand land = survey({level, 0, 0});
    for_each_cell({{0, 0, 0}, {63 >> level, 0, 63 >> level}}, [&](BlockPos p) {
      ASSERT_LT(land.at(FarLand::index(p.x, p.z)).back().top, 20) << level << ": " << p;
    });
  }
}

// One metre of one cell's face.
using FarFace = std::tuple<int, int, int, Face, BlockId>;

void unmerge(std::span<const FarQuad> quads, int floor_y, std::multiset<FarFace>& faces) {
  for (const FarQuad& quad : quads) {
    const BlockPos first{quad.x(), floor_y + quad.y(), quad.z()};
    BlockPos last = first;
    last[u_axis_of(quad.face())] += quad.width() - 1;
    last[v_axis_of(quad.face())] += quad.height() - 1;
    for_each_cell({first, last},
                  [&](BlockPos p) { faces.emplace(p.x, p.y, p.z, quad.face(), quad.block()); });
  }
}

FarLand random_land(Dice& dice, int variety) {
  FarLand land{.level = 3, .floor_y = -4};
  const std::array kinds{block("stone"), air, block("water"), block("leaves"), block("glass")};
  for (int cell = 0; cell < FarLand::size * FarLand::size; ++cell) {
    Dice own(dice.between(0, variety));  // neighbours often agree, so that faces merge
    const int count = own.between(1, 5);
    for (int i = 0, y = land.floor_y; i < count; ++i) {
      const int top = y + (cell == 40 ? 300 : own.between(0, 3));
      if (const BlockId kind = kinds[(i + own.between(0, 1)) % kinds.size()]; kind != air) {
        land.runs.push_back({static_cast<std::int16_t>(y), static_cast<std::int16_t>(top), kind,
                             kind == block("glass")});
      }
      y = top + 1;
    }
    land.starts[cell + 1] = static_cast<std::uint32_t>(land.runs.size());
  }
  return land;
}

TEST(FarMesher, EqualsAPlainMesherAndWallsCompleteTheSides) {
  const auto is_solid = [](BlockId id) { return id == block("stone") || id == block("leaves"); };
  for (const int variety : {0, 1, 3, 1000}) {
    Dice dice(variety);
    const FarLand land = random_land(dice, variety);
    std::array<std::multiset<FarFace>, 2> expected;  // land, walls
    for_each_cell({{0, 0, 0}, {31, 0, 31}}, [&](BlockPos p) {
      for (const FarRun& run : land.at(FarLand::index(p.x, p.z))) {
        for_each_cell({{0, run.bottom, 0}, {face_count - 1, run.top, 0}}, [&](BlockPos each) {
          const BlockPos next = p + BlockPos{0, each.y, 0} + normal_of(all_faces[each.x]);
          const BlockId before = block_in(land, next.x, next.y, next.z);
          const bool hidden = before == run.block || is_solid(before) || next.y < land.floor_y;
          if (!hidden || ((is_solid(run.block) || run.exact) &&
                          (next.x >> 4 != p.x >> 4 || next.z >> 4 != p.z >> 4))) {
            expected[hidden].emplace(p.x, each.y, p.z, all_faces[each.x], run.block);
          }
        });
      }
    });
    const FarMesh mesh = mesh_far_land(*blocks(), land);
    std::array<std::multiset<FarFace>, 2> made;
    for (const FarQuarter& quarter : mesh.quarters) {
      const auto between = [&](std::uint32_t first, std::uint32_t end) {
        return std::span(mesh.quads).subspan(first, end - first);
      };
      unmerge(between(quarter.land.starts[0], quarter.land.total()), land.floor_y, made[0]);
      unmerge(between(quarter.walls.starts[0], quarter.footings.total()), land.floor_y, made[1]);
    }
    EXPECT_TRUE(made == expected) << variety;
  }
}

TEST_F(FarAway, LevelGroundIsOneQuadAQuarter) {
  for (const FarQuarter& quarter : mesh_far_land(*blocks(), survey({5, 3, -2})).quarters) {
    EXPECT_EQ(quarter.land.total() - quarter.land.starts[0], 1);
  }
}

}  // namespace
}  // namespace terrapin::test
