#include "core/garden.hpp"

namespace terrapin::test {
namespace {

TEST(Falling, AStackFallsInOrderAndLosesNothing) {
  Garden garden;
  garden.put({0, 10, 0}, "stone");
  garden.fill({{0, 11, 0}, {0, 12, 0}}, "sand");
  garden.put({0, 13, 0}, "gravel");
  garden.settle();
  EXPECT_EQ(garden.at({0, 13, 0}), "gravel");
  garden.put({0, 10, 0}, "air");
  garden.settle();
  EXPECT_EQ(garden.cells({{0, 0, 0}, {0, 3, 0}}),
            (std::vector{id("sand"), id("sand"), id("gravel"), air}));
  EXPECT_EQ(garden.count("sand"), 2);
}

TEST(Falling, SandSinksAndTheWaterClosesOverIt) {
  Garden garden;
  garden.fill({{-2, -9, -2}, {2, -1, 2}}, "water");
  garden.put({0, 4, 0}, "sand");
  garden.settle();
  EXPECT_EQ(garden.at({0, -9, 0}), "sand");
  EXPECT_EQ(garden.count("water", {{-9, -9, -9}, {9, 9, 9}}), 5 * 5 * 9 - 1);
}

TEST(Growth, GrassCreepsOverUncoveredDirtButNotUnderCover) {
  Garden garden;
  garden.fill({{-4, -1, -4}, {4, -1, 4}}, "air");
  garden.put({3, -1, 3}, "stone");
  garden.run(15);
  EXPECT_EQ(garden.at({-4, -2, 0}), "grass");
  EXPECT_EQ(garden.at({0, -2, 0}), "dirt");
  garden.settle();
  EXPECT_EQ(garden.count("grass", {{-9, -2, -9}, {9, -2, 9}}), 80);
}

TEST(Growth, GrassCreepsExactlyWhereTheWorldsLightIsEnough) {
  for (int seed = 0; seed < 5; ++seed) {
    Garden garden;
    Dice dice(seed);
    garden.fill({{-16, 4, -16}, {16, 4, 16}}, "stone");
    for (const char* name : {"stone", "leaves", "stone", "leaves", "glass", "stone"}) {
      garden.fill(any_box(dice, {{-16, 0, -16}, {16, 4, 16}}, 7), name);
    }
    garden.put(any_cell(dice, {{-6, 1, -6}, {6, 3, 6}}), "lamp");
    std::vector<BlockPos> spots;
    for_each_cell({{-8, 0, -8}, {8, 0, 8}}, [&](BlockPos p) {
      spots.push_back({2 * p.x, -1, 2 * p.z});
    });
    for (const BlockPos p : spots) {
      must(garden.world.edit().set(p, id("dirt")));
    }
    garden.run(60);
    for (const BlockPos p : spots) {
      const BlockPos above = p + BlockPos{0, 1, 0};
      const Light lit = light(garden.world, above);
      const bool grows =
          garden.at(above) != "stone" &&
          std::max<int>(lit.sky, std::ranges::max(lit.block)) >= ProcessRules::growing_light;
      ASSERT_EQ(garden.at(p), grows ? "grass" : "dirt") << seed << ": " << p;
    }
    EXPECT_GT(garden.count("dirt", {{-16, -1, -16}, {16, -1, 16}}), 5);
  }
}

TEST(Growth, ASaplingWaitsForLightAndRoomAndTakesNothingsPlace) {
  Garden garden;
  garden.fill({{-12, 2, -12}, {12, 2, 12}}, "stone");
  garden.put({0, 0, 0}, "sapling");
  garden.put({20, -1, 20}, "stone");
  garden.put({20, 0, 20}, "sapling");
  garden.run(100);
  garden.fill({{-12, 2, -12}, {12, 2, 12}}, "glass");
  garden.run(100);
  EXPECT_EQ(garden.count("sapling"), 2);
  EXPECT_EQ(garden.count("glass"), 25 * 25);
  garden.fill({{-12, 2, -12}, {12, 2, 12}}, "air");
  garden.settle();
  EXPECT_EQ(garden.at({0, 0, 0}), "log");
  EXPECT_GT(garden.count("leaves"), 30);
  EXPECT_EQ(garden.at({20, 0, 20}), "sapling");

  Garden same;
  same.put({0, 0, 0}, "sapling");
  same.settle();
  EXPECT_EQ(same.cells({{-9, 0, -9}, {9, 24, 9}}), garden.cells({{-9, 0, -9}, {9, 24, 9}}));
}

TEST(Growth, UntouchedLandNeverEntersTheSave) {
  for (const char* land : {"overworld", "caverns"}) {
    Garden garden(garden_rules(), "", land);
    garden.area.max.y = garden.world.limits().max.y;
    garden.run(100);
    EXPECT_TRUE(must(garden.file->read({0, 0})).empty());
  }
}

// Bare soil that was generated so, beside turf.
class BareLand final : public Generator {
 public:
  void generate(ChunkPos bottom, std::span<Chunk> stack) const override {
    for (int i = 0; i < std::ssize(stack) && bottom.y + i < 0; ++i) {
      stack[i] = Chunk(id("dirt"));
    }
  }
  GroundMap ground(ColumnPos /*column*/) const override { return {}; }
};

TEST(Growth, GrassLeavesSoilThatWasAlwaysBare) {
  World world({.blocks = garden_blocks(),
               .generator = std::make_shared<BareLand>(),
               .jobs = make_inline_runner(),
               .processes = must(Processes::create(garden_blocks(), garden_rules()))});
  const Box area = box_of({0, -1, 0}) | box_of({0, 0, 0});
  must(world.load(area, Readiness::blocks));
  put(world, {9, -1, 9}, "grass");
  put(world, {10, -1, 9}, "air");
  for (int step = 0; step < 50; ++step) {
    world.step(area);
  }
  EXPECT_EQ(world.cell_at({10, -2, 9}).block, id("grass"));
  EXPECT_EQ(world.cell_at({8, -1, 9}).block, id("dirt"));
}

}  // namespace
}  // namespace terrapin::test
