#include "core/garden.hpp"

namespace terrapin::test {
namespace {

Box around_cell(BlockPos middle, int cells = 32) {
  return Box{middle, middle}.grown(cells);
}

// Flat land that counts its calls, and fails in one column.
struct CountedLand : Generator {
  void generate(ChunkPos bottom, std::span<Chunk> stack) const override {
    ++calls;
    if (column_of(bottom) == broken) {
      throw std::runtime_error("no land here");
    }
    land->generate(bottom, stack);
  }
  GroundMap ground(ColumnPos column) const override { return land->ground(column); }

  std::shared_ptr<const Generator> land = generator("flat");
  mutable int calls = 0;
  ColumnPos broken{999, 999};
};

TEST(Areas, NeverWaitAndMeshOnlyWhenAsked) {
  const auto jobs = std::make_shared<ManualRunner>();
  World world(config("flat", jobs));
  const auto sink = std::make_shared<MemorySink>();
  world.set_mesh_sink(sink);
  jobs->stalled = true;
  const AreaId area = must(world.hold_area({around_cell({}), Readiness::lit}));
  must(world.update());
  EXPECT_FALSE(world.is_area_ready(area));
  EXPECT_GT(world.stats().pending, 0);
  jobs->stalled = false;
  jobs->run_all();
  must(world.settle());
  EXPECT_TRUE(world.is_area_ready(area));
  EXPECT_EQ(sink->added, 0);

  const AreaId shown = must(world.hold_area({around_cell({}, 4), Readiness::meshed}));
  must(world.settle());
  EXPECT_EQ(sink->meshes.size(), 4);
  world.release_area(shown);
  must(world.update());
  EXPECT_TRUE(sink->meshes.empty());
  EXPECT_TRUE(world.is_area_ready(area));
  world.release_area(area);
  must(world.update());
  EXPECT_EQ(world.stats().chunks, 0);
}

TEST(Areas, StayReadyThroughMovesEditsViewersAndTrimming) {
  Dice dice(1);
  const auto jobs = std::make_shared<ManualRunner>();
  World world(config("flat", jobs));
  world.set_mesh_sink(std::make_shared<MemorySink>());
  const Box site{{-90, -40, -90}, {90, 40, 90}};
  std::map<AreaId, HeldArea> held;
  for (int round = 0; round < 40; ++round) {
    jobs->stalled = true;
    for (int i = 0; i < 5; ++i) {
      const auto one = std::next(
          held.begin(), held.empty() ? 0 : dice.between(0, static_cast<int>(held.size()) - 1));
      const int choice = held.empty() ? 0 : dice.between(0, 6);
      if (choice == 0) {
        const HeldArea area{any_box(dice, site, 50), static_cast<Readiness>(dice.between(0, 2))};
        held[must(world.hold_area(area))] = area;
      } else if (choice == 1) {
        world.release_area(one->first);
        held.erase(one);
      } else if (choice == 2) {
        world.set_viewer(viewer_at({dice.between(-1, 1) * 500, 5, 0}));
      } else if (choice == 3) {
        world.remove_viewer();
      } else if (choice == 4) {
        std::ignore =
            world.edit().set(any_cell(dice, one->second.box), block("lamp"));  // if it is there yet
      } else {
        one->second.box = one->second.box + any_cell(dice, around_cell({}, 20));
        must(world.move_area(one->first, one->second.box));
      }
      must(world.update());
      jobs->run_some(dice);
    }
    jobs->stalled = false;
    jobs->run_all();
    must(world.settle());
    world.trim();
    for (const auto& [id, area] : held) {
      ASSERT_TRUE(world.is_ready(area.box, area.readiness)) << round;
    }
  }
  world.remove_viewer();
  for (const auto& [id, area] : held) {
    world.release_area(id);
  }
  must(world.update());
  EXPECT_EQ(world.stats().chunks, 0);
  EXPECT_EQ(world.stats().quads, 0);
}

TEST(Areas, AWalkHoldsLittleAndPacingLoadsNothingTwice) {
  const auto land = std::make_shared<CountedLand>();
  World world({blocks(), land, {}, make_inline_runner()});
  const AreaId area = must(world.hold_area({around_cell({})}));
  for (int x = 0; x <= 640; x += 2) {
    must(world.move_area(area, around_cell({x, 0, 0})));
    must(world.settle());
    ASSERT_LE(world.stats().chunks, 12 * 25);
  }
  EXPECT_EQ(land->calls, 3 * 23);
  for (int i = 0; i < 10; ++i) {
    must(world.move_area(area, around_cell({638 + i % 2 * 4, 0, 0})));
    must(world.settle());
  }
  EXPECT_EQ(land->calls, 3 * 23);
}

TEST(Areas, ALargeOneDoesNotKeepASmallOneWaiting) {
  World world(config());
  const AreaId large = must(world.hold_area({{{-999, 0, -999}, {999, 0, 999}}}));
  must(world.update());
  const AreaId small = must(world.hold_area({around_cell({5000, 0, 0})}));
  must(world.update());
  must(world.update());
  EXPECT_TRUE(world.is_area_ready(small));
  EXPECT_FALSE(world.is_area_ready(large));
}

TEST(Areas, LandThatFailsIsNamedAndHoldsUpNoOther) {
  const auto land = std::make_shared<CountedLand>();
  land->broken = {0, 0};
  World world({blocks(), land, {}, make_inline_runner()});
  const AreaId broken = must(world.hold_area({around_cell({})}));
  const AreaId sound = must(world.hold_area({around_cell({500, 0, 0})}));
  int failures = 0;
  for (int i = 0; i < 50; ++i) {
    failures += world.update() ? 0 : 1;
  }
  EXPECT_EQ(failures, 1);
  EXPECT_TRUE(world.is_area_ready(sound));
  EXPECT_THAT(error_of(world.settle()), HasSubstr("no land here"));
  land->broken = {999, 999};
  must(world.settle());
  EXPECT_TRUE(world.is_area_ready(broken));
}

TEST(Areas, AreClippedToTheWorldAndRefusedPastTheLimitOrOnceReleased) {
  World world(config());
  const AreaId area = must(world.hold_area({{{0, -9999, 0}, {0, 9999, 0}}}));
  must(world.settle());
  EXPECT_EQ(world.stats().chunks, 32);
  EXPECT_EQ(kind_of(world.hold_area({world.limits()})), ErrorKind::too_large);
  EXPECT_EQ(kind_of(world.move_area(area, world.limits())), ErrorKind::too_large);
  EXPECT_TRUE(world.is_area_ready(area));
  world.release_area(area);
  EXPECT_EQ(kind_of(world.move_area(area, whole_chunk)), ErrorKind::not_found);
  EXPECT_FALSE(world.is_area_ready(area));
}

TEST(Areas, LeaveWhatWasLoadedForItsOwnSake) {
  World world(config());
  const AreaId area = must(world.hold_area({around_cell({})}));
  must(world.settle());
  must(world.load(whole_chunk, Readiness::blocks));
  world.release_area(area);
  must(world.update());
  EXPECT_TRUE(world.is_ready(whole_chunk, Readiness::blocks));
  EXPECT_EQ(world.cell_at({40, 0, 0}).presence, Presence::unloaded);
}

TEST(AreaSteps, WaterRunsAtOnePaceUnderEightAreasAndAcrossTheirBorders) {
  Garden alone;
  Garden crowded;
  Garden halved;
  for (int i = 0; i < 8; ++i) {
    must(crowded.world.hold_area({crowded.area}));
  }
  for (const int x : {-32, 0}) {
    must(halved.world.hold_area({{{x, -32, -32}, {x + 31, 127, 31}}}));
  }
  for (Garden* garden : {&alone, &crowded, &halved}) {
    garden->put({1, 2, 1}, "water");
  }
  const Box pool = around_cell({}, 10);
  for (int step = 0; step < 25; ++step) {
    alone.run(1);
    crowded.world.step_areas();
    halved.world.step_areas();
    ASSERT_EQ(crowded.cells(pool), alone.cells(pool)) << step;
    ASSERT_EQ(halved.cells(pool), alone.cells(pool)) << step;
  }
  EXPECT_GT(alone.count("water"), 100);
}

TEST(AreaSteps, AFloodDoesNotSlowADistantSpringAndAnUnsimulatedAreaRests) {
  const auto wet_by_step = [](bool has_flood) {
    Garden garden;
    must(garden.world.hold_area({{{-570, -9, -70}, {40, 9, 70}}}));  // over the spring too
    must(garden.world.hold_area({garden.area}));
    must(garden.world.hold_area({.box = around_cell({500, 0, 0}), .simulated = false}));
    must(garden.world.settle());
    garden.put({500, 2, 0}, "water");
    for (int i = 0; has_flood && i < 400; ++i) {
      garden.put({-550 + i % 20 * 5, 3, -50 + i / 20 * 5}, "water");
    }
    garden.put({9, 2, 9}, "water");
    std::vector<int> wet;
    for (int step = 0; step < 25; ++step) {
      garden.world.step_areas();
      wet.push_back(garden.count("water", around_cell({9, 0, 9}, 9)));
    }
    EXPECT_EQ(garden.world.stats().waking > 500, has_flood);
    EXPECT_EQ(garden.count("water", around_cell({500, 0, 0}, 9)), 1);
    return wet;
  };
  EXPECT_EQ(wet_by_step(true), wet_by_step(false));
}

}  // namespace
}  // namespace terrapin::test
