#include <cmath>
#include <numbers>

#include "core/every_simd.hpp"
#include "support/worlds.hpp"
#include "terrapin/base/angle.hpp"

namespace terrapin::test {
namespace {

TEST(Coords, NegativeCellsRoundDown) {
  EXPECT_EQ(chunk_of({-1, -32, -33}), (ChunkPos{-1, -1, -2}));
  EXPECT_EQ(local_of({-1, -32, -33}), (LocalPos{31, 0, 31}));
  EXPECT_EQ(cell_of({-0.25, 0, 1.99}), (BlockPos{-1, 0, 1}));
}

TEST(Coords, WildPointsLieOutsideTheWorld) {
  for (const double wild : {1e300, -1e300, std::nan("")}) {
    EXPECT_FALSE(default_limits.contains(cell_of({wild, 0, 0})));
  }
}

TEST(Angles, AgreeWithTheLibraryAndAreExactOnTheAxes) {
  for (int i = -2000; i < 2000; ++i) {
    EXPECT_NEAR(sin_degrees(i * 0.37), std::sin(i * 0.37 * std::numbers::pi / 180), 1e-14);
    EXPECT_NEAR(cos_degrees(i * 0.37), std::cos(i * 0.37 * std::numbers::pi / 180), 1e-14);
  }
  EXPECT_EQ(look_direction(0, 0), glm::dvec3(0, 0, -1));
  EXPECT_EQ(look_direction(90, 0), glm::dvec3(1, 0, 0));
  EXPECT_EQ(look_direction(12, 90), glm::dvec3(0, 1, 0));
}

TEST(BlockTable, EveryStateIsFoundByItsName) {
  const BlockTable table = must(BlockTable::create(
      {{.name = "stairs",
        .properties = {{"facing", {"north", "east", "south"}}, {"half", {"bottom", "top"}}}}}));
  ASSERT_EQ(table.size(), 7);
  for (BlockId id = 0; id < table.size(); ++id) {
    EXPECT_EQ(table.find(table.name(id)), id);
  }
  EXPECT_EQ(table.name(must(table.find("stairs[half=top, facing=east]"))),
            "stairs[facing=east,half=top]");
  EXPECT_EQ(table.name(must(table.find("stairs[facing=north]"))), "stairs");
}

TEST(BlockTable, MistakesAreNamed) {
  EXPECT_EQ(error_of(blocks()->find("stoen")), "unknown block 'stoen'; did you mean 'stone'?");
  EXPECT_THAT(error_of(blocks()->find("log[axis=w]")), HasSubstr("'w'; the values are y, x, z"));
  EXPECT_THAT(error_of(blocks()->find("log[age=1]")), HasSubstr("no property 'age'; it has axis"));
  EXPECT_THAT(error_of(blocks()->find("log[axis=x")), HasSubstr("closing"));
  EXPECT_THAT(error_of(BlockTable::create({{"a"}, {"a"}})), HasSubstr("'a' is defined twice"));
  EXPECT_THAT(error_of(BlockTable::create({{"a", {{.emits = {16, 0, 0}}}}})), HasSubstr("0 to 15"));
}

TEST(BlockTable, IdsRiseFromUnseenToOpaque) {
  for (BlockId id = 0; id < blocks()->size(); ++id) {
    EXPECT_EQ(id >= blocks()->first_opaque(), blocks()->traits(id).opaque());
    EXPECT_EQ(id >= blocks()->first_visible(), blocks()->traits(id).surface != Surface::none);
  }
}

TEST(PaletteCube, AUniformOneAllocatesNothing) {
  DenseCells cells;
  cells.fill(7);
  EXPECT_EQ(PaletteCube(cells).heap_bytes(), 0);
  EXPECT_EQ(PaletteCube(cells).get({3, 4, 5}), 7);
}

void expect_same_cells(const PaletteCube& cube, const DenseCells& plain, const Box& part,
                       Simd simd) {
  DenseCells read{};
  RowMasks odd{};
  cube.read(part, read, {}, simd);
  cube.match(
      part, [](std::uint16_t value) { return value % 2 == 1; }, odd, simd);
  int wrong = 0;
  for_each_cell(part, [&](BlockPos p) {
    const std::uint16_t value = plain[local_of(p).index()];
    wrong += cube.get(local_of(p)) != value || read[local_of(p - part.min).index()] != value ||
             (odd[p.z + chunk_size * p.y] >> p.x & 1) != value % 2U;
  });
  EXPECT_EQ(wrong, 0);
}

TEST(PaletteCube, ActsAsAPlainArrayAtEveryWidth) {
  for (const int values : {1, 2, 16, 17, 32, 33, 64, 65, 256, 257, 3000}) {
    SCOPED_TRACE(values);
    Dice dice(values);
    DenseCells plain;
    plain.fill(65535);
    PaletteCube cube(65535);
    for (int i = 0; i < 6000; ++i) {
      const LocalPos p = local_of(any_cell(dice, whole_chunk));
      cube.set(p, plain[p.index()] =
                      static_cast<std::uint16_t>(65535 - 21 * dice.between(0, values - 1)));
    }
    on_every_simd([&](Simd simd) {
      expect_same_cells(cube, plain, any_box(dice, whole_chunk, 20), simd);
      expect_same_cells(PaletteCube(plain, simd), plain, whole_chunk, simd);
    });
  }
}

}  // namespace
}  // namespace terrapin::test
