#include <set>

#include "core/every_simd.hpp"
#include "support/worlds.hpp"

namespace terrapin::test {
namespace {

std::uint64_t fingerprint(const Chunk& chunk) {
  DenseCells cells;
  chunk.read(cells);
  return hash_text({reinterpret_cast<const char*>(cells.data()), sizeof cells});
}

std::uint64_t fingerprint(const Generator& land, ColumnPos column, int chunks_a_call = 32) {
  std::vector<Chunk> stack(32);
  for (int i = 0; i < 32; i += chunks_a_call) {
    land.generate({column.x, i - 8, column.z}, std::span(stack).subspan(i, chunks_a_call));
  }
  std::uint64_t all = 0;
  for (const Chunk& chunk : stack) {
    all = hash(all, fingerprint(chunk));
  }
  return all;
}

// The first column along a line whose ground passes a test.
template <class Test>
Box find_place(const Generator& land, Test test) {
  for (int x = 0; x < 4000; x += 3) {
    if (const GroundMap map = land.ground({x, 0}); test(map)) {
      const auto [low, high] = std::ranges::minmax(map.height);
      return {{x * chunk_size - 40, low - 40, -40}, {x * chunk_size + 72, high + 40, 72}};
    }
  }
  throw std::runtime_error("the land has no such place");
}

TEST(Flat, IsGrassOnThreeOfDirtOnStone) {
  World world(config());
  must(world.load({{-5, -256, 9}, {-5, 767, 9}}, Readiness::blocks));
  for (int y = -256; y < 768; ++y) {
    const std::array names{"stone", "dirt", "dirt", "dirt", "grass", "air"};
    ASSERT_EQ(world.cell_at({-5, y, 9}).block, block(names[std::clamp(y + 5, 0, 5)])) << y;
  }
}

TEST(Generators, RefuseWhatTheyDoNotKnowByName) {
  EXPECT_THAT(error_of(make_generator({1, "moon"}, {})), HasSubstr("'moon'"));
  EXPECT_THAT(error_of(make_generator({1, "flat", 2}, {})), HasSubstr("version 2"));
  EXPECT_THAT(error_of(make_generator({1, "flat"}, {{"stone", 1}})), HasSubstr("'soil'"));
  EXPECT_THAT(error_of(make_generator({1, "flat"}, {{"granit", 1}})), HasSubstr("mean 'granite'"));
}

TEST(Seeds, NumbersAreThemselvesAndWordsAreHashed) {
  EXPECT_EQ(parse_seed("42"), 42);
  EXPECT_EQ(parse_seed("-1"), ~std::uint64_t{0});
  EXPECT_EQ(parse_seed("18446744073709551615"), ~std::uint64_t{0});
  EXPECT_EQ((std::set{parse_seed(""), parse_seed("0"), parse_seed("turtle"), parse_seed("Turtle"),
                      parse_seed("18446744073709551616")}
                 .size()),
            5);
}

TEST(Overworld, IsTheSameAtEveryVectorWidthHoweverAColumnIsCut) {
  const ColumnPos in_mountains{59, 62};
  for (const ColumnPos column :
       {ColumnPos{0, 0}, in_mountains, ColumnPos{-31'250'000, 31'250'000}}) {
    const std::uint64_t expected = fingerprint(*generator("overworld", 3, Simd::scalar), column);
    on_every_simd([&](Simd simd) {
      EXPECT_EQ(fingerprint(*generator("overworld", 3, simd), column, 2), expected);
    });
    EXPECT_NE(fingerprint(*generator("overworld", 4), column), expected);
  }
}

TEST(Overworld, OneThreadInOrderAndEightShuffledGiveTheSameBlocks) {
  World calm(config("overworld", make_thread_pool(1)));
  World busy(config("overworld", make_thread_pool(8)));
  const Box area = find_place(calm.generator(), [&](const GroundMap& map) {
    return calm.generator().biome_name(map.biome[0]) == "forest";
  });
  Dice dice(1);
  for (int i = 0; i < 12; ++i) {
    must(busy.load(any_box(dice, area, 60), Readiness::blocks));
  }
  must(busy.load(area, Readiness::blocks));
  must(calm.load(area, Readiness::blocks));
  for_each_chunk(area, [&](ChunkPos pos) {
    EXPECT_EQ(fingerprint(*busy.chunk_at(pos)), fingerprint(*calm.chunk_at(pos)));
  });
}

}  // namespace
}  // namespace terrapin::test
