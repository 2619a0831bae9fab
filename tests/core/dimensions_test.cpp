#include "terrapin/world/dimensions.hpp"

#include "core/every_simd.hpp"
#include "core/garden.hpp"
#include "support/files.hpp"

namespace terrapin::test {
namespace {

TEST(BlockEntities, LastAsLongAsTheirBlocksTypeAndAreSaved) {
  const TempFolder folder;
  const std::string bytes("any\0\xFF bytes", 11);
  {
    Garden garden(garden_rules(), folder / "world");
    garden.fill({{0, 0, 0}, {3, 0, 0}}, "sign");
    for (int x = 0; x < 4; ++x) {
      must(garden.world.edit().set_entity({x, 0, 0}, bytes));
    }
    must(garden.file->save());
    garden.put({0, 0, 0}, "sign[facing=east]");
    garden.put({1, 0, 0}, "stone");
    garden.fill({{2, 0, 0}, {2, 9, 0}}, "air");
    garden.put({2, 0, 0}, "sign");
    EXPECT_THAT(error_of(garden.world.edit().set_entity({999, 0, 0}, "x")),
                HasSubstr("not loaded"));
    EXPECT_THAT(error_of(garden.world.edit().set_entity({3, 0, 0}, std::string(70'000, 'x'))),
                HasSubstr("at most 65536 bytes"));
    garden.world.trim();
    garden.put({9, 0, 0}, "stone");
    EXPECT_EQ(garden.world.entities_in({0, 0, 0})->size(), 2U);
  }
  Garden garden(garden_rules(), folder / "world");
  garden.run(0);
  for (int x = 0; x < 4; ++x) {
    EXPECT_EQ(garden.world.entity_at({x, 0, 0}), x % 3 == 0 ? bytes : "");
  }
}

Dimensions dimensions_in(const std::string& path, const std::string& moon_generator) {
  Dimensions dimensions(must(WorldFile::open(path, garden_blocks(), {7, "flat"})),
                        {.blocks = garden_blocks(), .jobs = make_inline_runner()});
  const auto make = [](const WorldRecipe& recipe) {
    return make_generator(recipe, garden_roles());
  };
  must(dimensions.add({"overworld", "overworld", 1, make}));
  must(dimensions.add({"moon", moon_generator, 1, make}));
  EXPECT_THAT(error_of(dimensions.add({"moon", "flat", 1, make})), HasSubstr("defined twice"));
  EXPECT_THAT(error_of(dimensions.add({"The Sun", "flat", 1, make})), HasSubstr("lower-case"));
  return dimensions;
}

TEST(Dimensions, EachKeepsItsGeneratorAndEditsInTheOneFile) {
  const TempFolder folder;
  {
    const Dimensions dimensions = dimensions_in(folder / "world", "caverns");
    const auto home = must(dimensions.open("overworld"));
    const auto moon = must(dimensions.open("moon"));
    put(*home, {1, 40, 1}, "glass");
    put(*moon, {1, 40, 1}, "sign");
    must(moon->edit().set_entity({1, 40, 1}, "here"));
    EXPECT_THAT(error_of(dimensions.open("mars")), HasSubstr("there are overworld, moon"));
  }
  const Dimensions dimensions = dimensions_in(folder / "world", "flat");
  for (const auto& [name, block, text, top] :
       {std::tuple{"overworld", "glass", "", 767}, {"moon", "sign", "here", 191}}) {
    const auto world = must(dimensions.open(name));
    must(world->load({{1, 40, 1}, {1, 40, 1}}));
    EXPECT_EQ(world->cell_at({1, 40, 1}).block, id(block));
    EXPECT_EQ(world->entity_at({1, 40, 1}), text);
    EXPECT_EQ(world->limits().max.y, top);
    EXPECT_EQ(must(world->store().summarize({1, 0, 0})).at(0).block, id(block));
  }
}

TEST(Dimensions, ArrivalsInTheCavernsAreOnDryRockWithHeadroom) {
  Garden garden(garden_rules(), "", "caverns");
  Dice dice(5);
  for (int i = 0; i < 25; ++i) {
    const BlockPos from =
        i == 0 ? garden.world.limits().max : any_cell(dice, Box{{}, {}}.grown(100'000));
    const BlockPos feet = must(find_arrival(garden.world, from.x, from.z)).value();
    EXPECT_EQ(garden.at(feet) + garden.at(feet + BlockPos{0, 1, 0}), "airair");
    EXPECT_TRUE(
        garden.world.blocks().traits(garden.world.cell_at(feet - BlockPos{0, 1, 0}).block).solid);
    EXPECT_EQ(garden.count("lava", {feet - BlockPos{3, 1, 3}, feet + BlockPos{3, 1, 3}}), 0);
    garden.world.trim();
  }
}

TEST(CavernsVersion1, IsPinnedAtEveryVectorWidthAndIsMostlyOpen) {
  BlockRoles roles;
  std::vector<std::uint64_t> names{0};
  for (const std::string_view role : role_names()) {
    roles.emplace(role, names.size());
    names.push_back(hash_text(role));
  }
  on_every_simd([&](Simd simd) {
    const auto caverns = must(make_generator({3, "caverns"}, roles, simd));
    std::uint64_t sum = 0;
    for (int i = 0; i < 10; ++i) {
      std::vector<Chunk> stack(7);
      caverns->generate({i * i * i * 40'009, -1, -17 * i}, stack);
      for (const Chunk& chunk : stack) {
        DenseCells cells;
        chunk.read(cells);
        for (const BlockId block : cells) {
          sum = 31 * sum + names[block];
        }
      }
    }
    std::vector<FarSite> sites(100 * 100);
    caverns->sample_far({0, 0, 50, 100}, sites);
    for (const FarSite& site : sites) {
      sum = hash(sum, site.height, site.crown_bottom, names[site.top]);
    }
    EXPECT_EQ(sum, 0x37563BFCE7E39641) << std::hex << "caverns 0x" << sum;
    EXPECT_GT(std::ranges::count_if(
                  sites, [](const FarSite& site) { return site.crown_bottom - site.height > 50; }),
              6000);
    EXPECT_GT(std::ranges::count(sites, roles["lava"], &FarSite::liquid), 2000);
  });
}

}  // namespace
}  // namespace terrapin::test
