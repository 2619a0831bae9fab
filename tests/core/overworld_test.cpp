// What the overworld has above ground.
#include "core/overworld.hpp"

#include <set>

#include "gen/features.hpp"

namespace terrapin::test {
namespace {

using gen::Biome;
using gen::MapPoints;
using gen::Site;
using gen::Terrain;

TEST(Overworld, FortyKilometresHoldEveryBiomePeaksAndDeeps) {
  static_assert(gen::biome_count >= 16);
  for (const std::uint64_t seed : {1, 2, 3, 4}) {
    const std::vector<Site> sites =
        Terrain({seed}).sites(MapPoints::grid(-20'000, -20'000, 160, 250));
    std::set<Biome> biomes;
    for (const Site& site : sites) {
      biomes.insert(site.biome);
    }
    const auto [low, high] = std::ranges::minmax(sites, {}, &Site::height);
    EXPECT_GE(biomes.size(), gen::biome_count - 1) << seed;
    EXPECT_LT(low.height, -60) << seed;
    EXPECT_THAT(high.height, AllOf(testing::Gt(400), testing::Lt(730))) << seed;
  }
}

TEST(Overworld, ManyBiomesLieWithinSightOfASummit) {
  const BlockPos summit = Land(1).find([](const GroundMap& map) { return map.height[0] > 350; });
  std::set<Biome> biomes;
  for (const Site& site :
       Terrain({1}).sites(MapPoints::grid(summit.x - 3000, summit.z - 3000, 60, 100))) {
    biomes.insert(site.biome);
  }
  EXPECT_GE(biomes.size(), 8);
}

// By water, outward from the start, until it is as deep as no river is.
bool reaches_the_sea(const Terrain& terrain, int x, int z) {
  constexpr int step = 4;
  std::set<ColumnPos> seen{{x, z}};
  MapPoints front{{x}, {z}};
  while (front.size() > 0) {
    const std::vector<Site> sites = terrain.sites(front);
    MapPoints next;
    for (std::size_t i = 0; i < sites.size(); ++i) {
      if (sites[i].height < -12) {
        return sites[i].water_top == -1;
      }
      for (int way = 0; way < 9 && sites[i].wet(); ++way) {
        const ColumnPos p{front.x[i] + (way % 3 - 1) * step, front.z[i] + (way / 3 - 1) * step};
        if (seen.insert(p).second) {
          next.add(p.x, p.z);
        }
      }
    }
    front = next;
  }
  return false;
}

TEST(Overworld, RiversReachTheSea) {
  for (const std::uint64_t seed : {1, 2, 3}) {
    const Terrain terrain({seed});
    const MapPoints points = MapPoints::grid(-15'000, -15'000, 60, 500);
    const std::vector<Site> sites = terrain.sites(points);
    int followed = 0;
    for (std::size_t i = 0; i < sites.size() && followed < 3; ++i) {
      if (sites[i].biome == Biome::river && sites[i].height < -3) {
        EXPECT_TRUE(reaches_the_sea(terrain, points.x[i], points.z[i]))
            << seed << ": " << points.x[i] << " " << points.z[i];
        ++followed;
      }
    }
    EXPECT_EQ(followed, 3) << seed;
  }
}

TEST(Overworld, LakesLieAboveTheSeaAndTheirBanksHoldThem) {
  const Terrain terrain({2});
  const MapPoints points = MapPoints::grid(-10'000, -10'000, 130, 150);
  const std::vector<Site> coarse = terrain.sites(points);
  std::set<int> levels;
  for (std::size_t i = 0; i < coarse.size() && levels.size() < 5; ++i) {
    if (coarse[i].biome != Biome::lake || !levels.insert(coarse[i].water_top).second) {
      continue;
    }
    constexpr int across = 260;
    const std::vector<Site> sites =
        terrain.sites(MapPoints::grid(points.x[i], points.z[i], across, 1));
    const auto holds = [](const Site& bank, const Site& site) {
      return !site.wet() || bank.height >= site.water_top || bank.water_top == site.water_top;
    };
    for (int cell = 0; cell < across * (across - 1); ++cell) {
      for (const int next : {cell % across < across - 1 ? cell + 1 : cell, cell + across}) {
        ASSERT_TRUE(holds(sites[cell], sites[next]) && holds(sites[next], sites[cell])) << cell;
      }
    }
  }
  EXPECT_EQ(levels.size(), 5);
  EXPECT_GT(*levels.begin(), 0);
}

TEST(Overworld, HasSeaCliffsAndOverhangs) {
  Land land(3);
  EXPECT_NO_THROW(land.find([](const GroundMap& map) {
    return map.height[0] < -1 && std::ranges::max(map.height) > 20;
  }));

  const MapPoints points = MapPoints::grid(-7000, -7000, 140, 100);
  const std::vector<Site> sites = Terrain({3}).sites(points);
  const auto ledge = std::ranges::max_element(
      sites, {}, [](const Site& site) { return site.hollow_top - site.hollow_bottom; });
  const BlockPos roof{points.x[ledge - sites.begin()], ledge->hollow_top + 1,
                      points.z[ledge - sites.begin()]};
  EXPECT_NE(land.at(roof), "air");
  for (int down = 1; down <= 6; ++down) {
    EXPECT_EQ(land.at(roof - BlockPos{0, down, 0}), "air");
  }
}

TEST(Overworld, EachWoodHasItsOwnTreesWholeAcrossBordersAndOnTheGround) {
  Land land(1);
  const Terrain terrain({1});
  const std::map<std::string_view, std::string_view> woods{{"forest", "leaves"},
                                                           {"birch_wood", "birch_leaves"},
                                                           {"taiga", "pine_leaves"},
                                                           {"jungle", "jungle_leaves"},
                                                           {"savanna", "acacia_leaves"},
                                                           {"swamp", "willow_leaves"},
                                                           {"cherry_grove", "cherry_leaves"},
                                                           {"mushroom_fields", "red_mushroom"}};
  for (const auto& [biome, crown] : woods) {
    const BlockPos middle = land.find_biome(biome);
    std::set<int> heights;
    for (const gen::Feature& tree : gen::find_features(1, terrain, Box{middle, middle}.grown(60))) {
      EXPECT_THAT(land.at(tree.foot - BlockPos{0, 1, 0}),
                  testing::Not(testing::AnyOf("air", "water")))
          << tree.foot;
      Box plan = tree.bounds();
      plan.min.y = plan.max.y = 0;
      for_each_cell(plan, [&](BlockPos p) {
        for (const gen::Model::Run& run : tree.runs_at(p.x, p.z)) {
          const std::string_view top = land.at({p.x, tree.foot.y + run.top, p.z});
          ASSERT_NE(top, "air") << tree.foot;
          if (top == crown) {
            heights.insert(tree.model->top);
          }
        }
      });
    }
    EXPECT_GE(heights.size(), 3) << biome;
  }
}

TEST(Overworld, RuinsAreRare) {
  const std::vector<gen::Feature> all =
      gen::find_features(3, Terrain({3}), {{0, 0, 1000}, {1200, 0, 2200}});
  std::vector<BlockPos> ruins;
  for (const gen::Feature& feature : all) {
    if (std::ranges::count(feature.model->runs, gen::Role::stone_bricks, &gen::Model::Run::role) >
        0) {
      ruins.push_back(feature.foot);
    }
  }
  ASSERT_THAT(ruins.size(), AllOf(testing::Ge(1), testing::Le(5)));
  Land land(3);
  int masonry = 0;
  for_each_cell(Box{ruins[0], ruins[0]}.grown(8),
                [&](BlockPos p) { masonry += land.at(p).ends_with("bricks"); });
  EXPECT_GT(masonry, 100);
}

}  // namespace
}  // namespace terrapin::test
