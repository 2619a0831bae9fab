// What a program gets for using the library wrongly.
#include <thread>

#include "support/files.hpp"
#include "support/worlds.hpp"
#include "terrapin/formats/build.hpp"
#include "terrapin/physics/body.hpp"
#include "terrapin/store/world_tools.hpp"
#include "terrapin/voxel/chunk_map.hpp"
#include "terrapin/world/dimensions.hpp"

namespace terrapin::test {
namespace {

TEST(Slips, ASecondWorldOnAStoreOrADimensionIsRefusedUntilTheFirstEnds) {
  const auto file = must(WorldFile::open({}, blocks(), {1, "flat"}));
  Dimensions dimensions(file, {.blocks = blocks()});
  for (const char* name : {"overworld", "cellar"}) {
    must(dimensions.add({name, "flat", 1, [](const WorldRecipe&) { return generator("flat"); }}));
  }
  std::unique_ptr<World> first = must(dimensions.open("overworld"));
  EXPECT_EQ(kind_of(dimensions.open("overworld")), ErrorKind::in_use);
  EXPECT_THROW(World({blocks(), generator("flat"), file}), std::invalid_argument);
  EXPECT_TRUE(dimensions.open("cellar"));
  first.reset();
  EXPECT_TRUE(dimensions.open("overworld"));
}

TEST(Slips, ASecondWorldOnOneProcessesIsRefusedUntilTheFirstEnds) {
  WorldConfig shared = config();
  shared.processes = must(Processes::create(blocks(), {}));
  auto first = std::make_unique<World>(shared);
  EXPECT_EQ(kind_of(shared.check()), ErrorKind::in_use);
  first.reset();
  EXPECT_TRUE(shared.check());
}

TEST(Slips, AFileOpenedTwiceBlamesThisProgram) {
  const TempFolder folder;
  const auto file = must(WorldFile::open(folder / "world", blocks(), {}));
  const auto again = WorldFile::open(folder / "world", blocks(), {});
  EXPECT_EQ(kind_of(again), ErrorKind::in_use);
  EXPECT_THAT(error_of(again), HasSubstr("this program has it open"));
  EXPECT_THAT(error_of(check_world(folder / "world")), HasSubstr("this program has it open"));
}

TEST(Slips, AGeneratorOfOtherLandOrAnotherTableIsRefused) {
  const auto check = [](const WorldRecipe& saved, const std::string& name, std::uint64_t seed) {
    return WorldConfig{blocks(), generator(name, seed), must(WorldFile::open({}, blocks(), saved))}
        .check();
  };
  EXPECT_THAT(error_of(check({1}, "overworld", 2)),
              HasSubstr("the seed 2, but the store's land is overworld 1 with the seed 1"));
  EXPECT_EQ(kind_of(check({1}, "flat", 1)), ErrorKind::invalid);
  EXPECT_TRUE(check({1, "flat"}, "flat", 2)) << "its land is the same";
  EXPECT_TRUE(check({1, "islands"}, "overworld", 2)) << "a game's own name";
  EXPECT_TRUE(check({}, "overworld", 2)) << "no recipe was given";
  const auto file = must(WorldFile::open({}, blocks(), {1}));
  EXPECT_FALSE(
      (WorldConfig{blocks(), generator("caverns", 2), must(file->dimension("cellar", "caverns"))}
           .check()));
  Dimensions dimensions(file, {.blocks = blocks()});
  must(dimensions.add({"cellar", "caverns", 1, [](const WorldRecipe& recipe) {
                         return generator("caverns", recipe.seed + 1);
                       }}));
  EXPECT_TRUE(dimensions.open("cellar")) << "a seed that is derived";
  const auto few = std::make_shared<const BlockTable>(must(BlockTable::create({{"rock"}})));
  EXPECT_THAT(error_of(WorldConfig{few, generator("flat")}.check()), HasSubstr("another table"));
}

TEST(Slips, AnEditInAChunkListenerIsRefused) {
  World world(config());
  world.listen_to_chunks([&](ChunkPos pos, Presence) {
    EXPECT_EQ(kind_of(world.edit().set(origin_of(pos), block("lamp"))), ErrorKind::wrong_time);
    EXPECT_EQ(kind_of(world.transaction().commit()), ErrorKind::wrong_time);
  });
  must(world.load(whole_chunk, Readiness::blocks));
  world.trim();
  EXPECT_TRUE(must(world.store().list_columns(world.limits())).empty());
}

TEST(Slips, AVolumeThatDisagreesWithItselfIsAnErrorEverywhere) {
  World world(config());
  must(world.load(whole_chunk));
  Volume volume({4, 4, 4}, 1);
  volume.cells.resize(3);
  EXPECT_THAT(error_of(world.edit().write({}, volume)),
              HasSubstr("needs 64 cells, and this one has 3"));
  EXPECT_EQ(kind_of(encode_glb(volume, *blocks(), {})), ErrorKind::invalid);
  for (const Build& build : {Build{volume, {"air", "#000000"}}, Build{Volume({1, 1, 1}, 5)}}) {
    EXPECT_EQ(kind_of(encode_vox(build)), ErrorKind::invalid);
    EXPECT_EQ(kind_of(encode_schem(build)), ErrorKind::invalid);
    EXPECT_THROW(encode_json(build), std::invalid_argument);
  }
  EXPECT_THROW(ChunkMap(*blocks()).write({}, volume), std::invalid_argument);
  EXPECT_THROW(volume.turned(), std::invalid_argument);
  EXPECT_THROW(volume.tight_box(), std::invalid_argument);
  EXPECT_THROW(Volume({1, 1, 1}).cut(whole_chunk), std::invalid_argument);
  EXPECT_THROW(Build::of(*blocks(), volume), std::invalid_argument);
  EXPECT_EQ(kind_of(world.edit().write({std::numeric_limits<int>::max(), 0, 0}, Volume({4, 4, 4}))),
            ErrorKind::outside_world);
}

TEST(Slips, AnIdThatIsNotInTheTableIsNamed) {
  EXPECT_THAT([] { blocks()->name(Volume::untouched); },
              testing::ThrowsMessage<std::invalid_argument>(HasSubstr("untouched")));
  EXPECT_THROW(blocks()->traits(blocks()->size()), std::invalid_argument);
  EXPECT_EQ(kind_of(blocks()->with(Volume::untouched, "axis", "x")), ErrorKind::invalid);
  EXPECT_EQ(Build::of(*blocks(), Volume({1, 1, 1}, Volume::untouched)).counts(),
            std::vector<std::int64_t>{1});
}

TEST(Slips, AGlbWithoutTexturesHasThePlainColours) {
  const BlockTable table = must(BlockTable::create({make_cube("red", 0xFF0000)}));
  const std::string glb = must(encode_glb(Volume({1, 1, 1}, 1), table, {}));
  const TempFolder folder;
  write_file(folder / "strip.png", glb.substr(glb.find("\x89PNG")));
  EXPECT_EQ(must(read_png(folder / "strip.png")).at(1, 0), (Rgba{255, 0, 0, 255}));
}

TEST(Slips, ANumberThatIsNotFiniteLeavesABodyAsItWas) {
  World world(config());
  must(world.load(whole_chunk.grown(1)));
  const double nan = std::numeric_limits<double>::quiet_NaN();
  Body body{.position = {5, 5, 5}};
  EXPECT_THAT(step_body(world, body, {.south = nan}, {}, 0.01).error, HasSubstr("Intent"));
  EXPECT_THAT(step_body(world, body, {}, {.gravity = nan}, 0.01).error, HasSubstr("Gait"));
  EXPECT_TRUE(step_body(world, body, {}, {}, nan).error);
  EXPECT_EQ(body.position, glm::dvec3(5));
  EXPECT_FALSE(step_body(world, body, {}, {}, 0.01).error);
}

TEST(Slips, LoadClipsABoxThatCrossesTheWorldsLimits) {
  World world(config());
  must(world.load({{0, -300, 0}, {0, -250, 0}}));
  EXPECT_TRUE(world.light_at({0, -256, 0}));
  EXPECT_EQ(kind_of(world.load({{0, -400, 0}, {0, -300, 0}})), ErrorKind::outside_world);
}

TEST(Slips, AnErrorKeepsItsKindThroughEachLayer) {
  const TempFolder folder;
  {
    World world({blocks(), generator("flat"),
                 must(WorldFile::open(folder / "world", blocks(), {1, "flat"}))});
    EXPECT_EQ(kind_of(world.edit().set({}, air)), ErrorKind::not_loaded);
    put(world, {}, "lamp");
  }
  const auto none = std::make_shared<const BlockTable>(must(BlockTable::create({})));
  const auto lacking = WorldFile::open(folder / "world", none, {});
  EXPECT_EQ(kind_of(lacking), ErrorKind::missing_blocks);
  EXPECT_THAT(error_of(lacking), HasSubstr(std::string(WorldFile::lacks_blocks)));
  EXPECT_EQ(kind_of(check_world(folder / "none")), ErrorKind::not_found);
  EXPECT_EQ(kind_of(read_build(folder / "none")), ErrorKind::not_found);
  EXPECT_EQ(kind_of(read_build(folder / "world")), ErrorKind::invalid);
  write_file(folder / "text", "terrapin-world 99\n");
  EXPECT_EQ(kind_of(import_world(folder / "text", folder / "new", none)), ErrorKind::newer_version);
}

TEST(SlipsDeathTest, AnEditThatOutlivesItsWorldIsNamed) {
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  const auto slip = [] {
    auto world = std::make_unique<World>(config());
    const Edit edit = world->edit();
    world.reset();
  };
  EXPECT_DEATH(slip(), "destroyed while an Edit of it was open");
}

TEST(SlipsDeathTest, ASecondThreadIsNamed) {
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  const auto slip = [] {
    World world(config());
    world.listen_to_edits([&](Cause, auto) { std::jthread([&] { world.trim(); }).join(); });
    put(world, {}, "lamp");
  };
  EXPECT_DEATH(slip(), "a second thread used a World");
}

}  // namespace
}  // namespace terrapin::test
