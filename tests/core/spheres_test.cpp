#include "terrapin/physics/spheres.hpp"

#include <set>

#include "core/every_simd.hpp"
#include "core/garden.hpp"
#include "physics/sphere_grid.hpp"

namespace terrapin::test {
namespace {

struct Yard : Garden {
  explicit Yard(const SpheresConfig& config = {}) : spheres(config) {
    run(0);
    world.listen_to_edits([this](Cause, std::span<const ChunkChange> changes) {
      for (const ChunkChange& change : changes) {
        spheres.wake(change.cells);
      }
    });
  }

  SphereId add(const Sphere& sphere) { return must(spheres.add(sphere)); }
  Sphere operator[](SphereId id) const { return spheres.get(id).value(); }
  void wait(double seconds) {
    for (int step = 0; step < seconds * 120; ++step) {
      spheres.step(world, 1.0F / 120);
    }
  }
  // Of mixed sizes, in a pit 4 m square.
  std::vector<SphereId> pile(int count) {
    fill({{0, -4, 0}, {3, -1, 3}}, "air");
    Dice dice(4);
    std::vector<SphereId> ids;
    for (int i = 0; i < count; ++i) {
      const glm::dvec3 place = corner_of({i % 5, i / 25, i / 5 % 5}) * 0.75 +
                               glm::dvec3(0.4375 + dice.between(0, 7) / 64.0, -3.5, 0.5);
      ids.push_back(add({place, {}, 0.15F + 0.2F * dice.unit()}));
    }
    return ids;
  }

  Spheres spheres;
};

TEST(SphereGrid, FindsEachPairThatAPlainSearchDoesOnce) {
  for (int seed = 0; seed < 40; ++seed) {
    Dice dice(seed);
    std::vector<physics::SphereGrid::Entry> entries(dice.between(1, 200));
    const int spread = std::array{1, 4, 30, 5000}[seed % 4];
    for (auto& entry : entries) {
      entry = {corner_of(any_cell(dice, Box{{}, {}}.grown(20))) / 10.0, 0.05F + 0.4F * dice.unit()};
      entry.position +=
          corner_of(any_cell(dice, {{0, 0, 0}, {1, 1, 1}})) * static_cast<double>(spread);
    }
    physics::SphereGrid grid;
    grid.build(entries);
    const auto sorted = grid.sorted();
    std::multiset<std::pair<std::uint32_t, std::uint32_t>> found;
    std::multiset<std::pair<std::uint32_t, std::uint32_t>> plain;
    const glm::dvec3 low = sorted[0].position - 0.3;
    std::multiset<std::uint32_t> near;
    std::multiset<std::uint32_t> plainly_near;
    grid.for_each_near(low, low + 0.5, [&](std::uint32_t i) { near.insert(i); });
    for (std::uint32_t i = 0; i < sorted.size(); ++i) {
      std::vector<std::uint32_t> partners;
      grid.find_partners(i, partners);
      for (const std::uint32_t j : partners) {
        found.insert(std::minmax(i, j));
      }
      for (std::uint32_t j = i + 1; j < sorted.size(); ++j) {
        if (glm::distance(sorted[i].position, sorted[j].position) <
            sorted[i].reach + sorted[j].reach) {
          plain.emplace(i, j);
        }
      }
      if (glm::distance(sorted[i].position, glm::clamp(sorted[i].position, low, low + 0.5)) <
          sorted[i].reach) {
        plainly_near.insert(i);
      }
    }
    ASSERT_EQ(found, plain) << seed;
    ASSERT_EQ(near, plainly_near) << seed;
  }
}

TEST(Spheres, HaveOneHashAtEveryVectorWidth) {
  on_every_simd([](Simd simd) {
    Yard yard({.simd = simd});
    yard.pile(100);
    yard.fill({{0, -4, 0}, {3, -4, 3}}, "water");
    yard.wait(1.5);
    EXPECT_EQ(yard.spheres.hash(), 0x150D162FBA6051E3U)
        << std::hex << "spheres 0x" << yard.spheres.hash();
  });
}

TEST(Spheres, APileHoldsItselfUpSleepsAndWakesWhenItsFloorGoes) {
  Yard yard;
  const std::vector<SphereId> ids = yard.pile(150);
  yard.wait(12);
  EXPECT_EQ(yard.spheres.awake_count(), 0);
  for (const SphereId a : ids) {
    ASSERT_GT(yard[a].position.y - yard[a].radius_metres, -4.01);
    for (const SphereId b : ids) {
      ASSERT_TRUE(a == b || glm::distance(yard[a].position, yard[b].position) >
                                yard[a].radius_metres + yard[b].radius_metres - 0.02);
    }
  }
  yard.put({20, 0, 20}, "stone");
  EXPECT_EQ(yard.spheres.awake_count(), 0);
  yard.fill({{0, -9, 0}, {3, -5, 3}}, "air");
  yard.wait(2);
  for (const SphereId id : ids) {
    ASSERT_LT(yard[id].position.y, -4.5);
  }
}

TEST(Spheres, BounceByTheirMaterial) {
  Yard yard;
  const SphereId ball = yard.add({{0.5, 4.25, 0.5}, {}, 0.25F, {.bounce = 0.5F}});
  yard.wait(1);
  double highest = 0;
  for (int i = 0; i < 100; ++i) {
    yard.wait(1.0 / 120);
    highest = std::max(highest, yard[ball].position.y - 0.25);
  }
  EXPECT_NEAR(highest, 1, 0.1);
}

TEST(Spheres, SlidingTurnsToRollingAtFiveSeventhsAndSeamsDoNotShow) {
  Yard yard;
  const SphereId ball = yard.add({{-20.5, 0.25, 0}, {7, 0, 0}, 0.25F, {.rolling = 0}});
  const SphereId braked = yard.add({{-20.5, 0.25, 5}, {2, 0, 0}});
  for (int i = 0; i < 40; ++i) {
    yard.wait(0.1);
    ASSERT_NEAR(yard[ball].position.y, 0.25, 1e-3);
  }
  EXPECT_NEAR(yard[ball].velocity.x, 5, 0.02);
  EXPECT_NEAR(yard[ball].spin.z, -5 / 0.25, 0.1);
  yard.wait(6);
  EXPECT_TRUE(yard[braked].asleep);
}

TEST(Spheres, AHeadOnHitPassesTheMomentumOnAndWakes) {
  Yard yard({.gravity = 0});
  const SphereId struck = yard.add({{2, 5, 0}, {}, 0.25F, {.bounce = 1}});
  yard.wait(1);
  ASSERT_TRUE(yard[struck].asleep);
  const SphereId thrown = yard.add({{0, 5, 0}, {40, 0, 0}});
  yard.wait(0.1);
  EXPECT_NEAR(yard[struck].velocity.x, 40, 0.1);
  EXPECT_NEAR(yard[thrown].velocity.x, 0, 0.1);
}

TEST(Spheres, FloatOrSinkByDensityAndDriftWithACurrent) {
  Yard yard;
  yard.fill({{-20, -5, -20}, {-10, -1, -10}}, "water");
  yard.put({10, 0, 10}, "water");
  yard.settle();
  const SphereId half = yard.add({{-15, 2, -15}});
  const SphereId heavy = yard.add({{-13, 2, -15}, {}, 0.25F, {.density = 2500}});
  const SphereId adrift = yard.add({{11.5, 1, 10.5}});
  yard.wait(8);
  EXPECT_NEAR(yard[half].position.y, -0.125, 0.02);
  EXPECT_NEAR(yard[heavy].position.y, -4.75, 0.01);
  EXPECT_GT(yard[adrift].position.x, 16);
}

TEST(Spheres, RestOnShapes) {
  Yard yard;
  for (const auto& [name, z, top] : {std::tuple{"slab", 0.5, 0.5},
                                     {"stairs", 0.25, 1.0},
                                     {"stairs", 0.8, 0.5},
                                     {"fence", 0.5, 1.0},
                                     {"fence", 0.1, 0.0},
                                     {"trapdoor", 0.5, 0.1875},
                                     {"sapling", 0.5, 0.0}}) {
    yard.put({0, 0, 0}, name);
    const SphereId marble = yard.add({{0.5, 2, z}, {}, 0.06F});
    yard.wait(3);
    EXPECT_NEAR(yard[marble].position.y, top + 0.06, 2e-3) << name;
    yard.spheres.remove(marble);
    EXPECT_FALSE(yard.spheres.get(marble));
  }
}

TEST(Spheres, NeverLeaveACageOfPanesHoweverHardTheyAreThrown) {
  Yard yard;
  yard.fill({{-3, 0, -3}, {3, 3, 3}}, "pane");
  yard.fill({{-2, 0, -2}, {2, 3, 2}}, "air");
  yard.fill({{-3, 4, -3}, {3, 4, 3}}, "trapdoor");
  Dice dice(1);
  std::vector<SphereId> ids;
  for (int i = 0; i < 50; ++i) {
    const glm::dvec3 place = corner_of({i % 5 - 2, 1 + i / 25, i / 5 % 5 - 2}) + 0.5;
    ids.push_back(yard.add({place,
                            corner_of(any_cell(dice, Box{{}, {}}.grown(25))),
                            i % 2 == 0 ? 0.06F : 0.25F,
                            {.bounce = 0.9F}}));
  }
  yard.wait(3);
  for (const SphereId id : ids) {
    const glm::dvec3 from_middle = glm::abs(yard[id].position - glm::dvec3(0.5, 2, 0.5));
    EXPECT_TRUE(from_middle.x < 2.94 && from_middle.y < 2 && from_middle.z < 2.94) << id.index;
  }
}

TEST(Spheres, APusherMovesThemButNotThroughAWallAndHearsOfStrikes) {
  Yard yard;
  yard.fill({{6, 0, -5}, {6, 2, 5}}, "pane");
  const SphereId ball = yard.add({{2, 0.25, 0.5}});
  yard.wait(1);
  Pusher pusher{{0, 0, 0}, {0.6, 1.8, 1}, {4.5, 0, 0}};
  double furthest = 0;
  for (; pusher.high.x < 6.43; pusher.low.x += 4.5 / 120, pusher.high.x += 4.5 / 120) {
    yard.spheres.step(yard.world, 1.0F / 120, {&pusher, 1});
    furthest = std::max(furthest, yard[ball].position.x);
  }
  EXPECT_THAT(furthest, AllOf(testing::Gt(6), testing::Lt(6.4)));

  pusher = {{-9, 0, 0}, {-8, 2, 1}};
  const SphereId thrown = yard.add({{-6, 1.5, 0.5}, {-20, 0, 0}});
  std::vector<Strike> strikes;
  for (int i = 0; i < 30; ++i) {
    std::ranges::copy(yard.spheres.step(yard.world, 1.0F / 120, {&pusher, 1}),
                      std::back_inserter(strikes));
  }
  ASSERT_EQ(strikes.size(), 1U);
  EXPECT_EQ(strikes[0].sphere, thrown);
  EXPECT_NEAR(strikes[0].speed, 20, 0.1);
  EXPECT_GT(yard[thrown].velocity.x, 4);
}

TEST(Spheres, WaitOverGroundThatIsNotLoadedAndClimbOutOfABlock) {
  Yard yard;
  const SphereId far = yard.add({{500.5, 3, 0.5}});
  const SphereId buried = yard.add({{0.5, -2.5, 0.5}});
  yard.wait(3);
  EXPECT_EQ(yard[far].position.y, 3);
  must(yard.world.load({{500, -1, 0}, {500, 0, 0}}));
  yard.wait(3);
  EXPECT_NEAR(yard[far].position.y, 0.25, 1e-3);
  EXPECT_NEAR(yard[buried].position.y, 0.25, 1e-3);
  EXPECT_THAT(error_of(yard.spheres.add({.radius_metres = 9})),
              HasSubstr("radius runs from 0.01 to 2"));
  EXPECT_THAT(error_of(yard.spheres.add({.velocity = {std::nanf(""), 0, 0}})), HasSubstr("speed"));
}

}  // namespace
}  // namespace terrapin::test
