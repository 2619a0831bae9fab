#include <map>

#include "core/garden.hpp"
#include "support/files.hpp"
#include "terrapin/mesh/mesher.hpp"
#include "terrapin/physics/body.hpp"

namespace terrapin::test {
namespace {

std::string level(const std::string& liquid, int number) {
  return number == 0 ? liquid : liquid + "[level=" + std::to_string(number) + "]";
}

TEST(Liquids, SpreadTheirReachOverChunkBordersAndDrain) {
  for (const auto& [name, reach] : std::map<std::string, int>{{"water", 7}, {"lava", 3}}) {
    Garden garden;
    garden.put({0, 0, 0}, name);
    garden.settle();
    for (int z = -9; z <= 9; ++z) {
      for (int x = -9; x <= 9; ++x) {
        const int away = std::abs(x) + std::abs(z);
        ASSERT_EQ(garden.at({x, 0, z}), away <= reach ? level(name, away) : "air");
      }
    }
    garden.put({0, 0, 0}, "air");
    garden.settle();
    EXPECT_EQ(garden.count(name), 0);
  }
}

TEST(Liquids, KeepTheirPace) {
  Garden garden;
  garden.put({-15, 0, 0}, "water");
  garden.put({15, 0, 0}, "lava");
  garden.run(12);
  EXPECT_EQ(garden.at({-9, 0, 0}), "water[level=6]");
  EXPECT_EQ(garden.at({-8, 0, 0}), "air");
  EXPECT_EQ(garden.at({17, 0, 0}), "lava[level=2]");
  EXPECT_EQ(garden.at({18, 0, 0}), "air");
}

TEST(Liquids, FallFirstAndSpreadOnceTheyAreHeldUp) {
  Garden garden;
  garden.put({0, 9, 0}, "water");
  garden.settle();
  EXPECT_EQ(garden.count("water", {{-9, 1, -9}, {9, 9, 9}}), 9);
  EXPECT_EQ(garden.at({0, 4, 0}), "water[level=8]");
  EXPECT_EQ(garden.at({7, 0, 0}), "water[level=7]");
  garden.put({0, 8, 0}, "stone");
  garden.settle();
  EXPECT_EQ(garden.at({1, 9, 0}), "water[level=1]");
}

TEST(Liquids, WhatFallsFromASourceGoesAllFourWays) {
  Garden garden;
  garden.fill({{-3, 0, -3}, {3, 0, 3}}, "stone");
  garden.put({0, 4, 0}, "water");
  garden.settle();
  EXPECT_EQ(garden.count("water", {{-3, 1, -3}, {3, 1, 3}}), 13);
}

TEST(Liquids, OnlyWaterRenewsAndOnlyOnAFloor) {
  Garden garden;
  for (const int x : {0, 2}) {
    garden.put({x, 0, -15}, "water");
    garden.put({x, 5, 0}, "water");
    garden.put({x, 0, 15}, "lava");
  }
  garden.settle();
  EXPECT_EQ(garden.at({1, 0, -15}), "water");
  EXPECT_EQ(garden.at({1, 5, 0}), "air");
  EXPECT_EQ(garden.at({1, 0, 15}), "lava[level=1]");
}

TEST(Liquids, WaterSetsLavaUnlessTheGameSaysOtherwise) {
  Garden garden;
  garden.put({0, 0, 0}, "lava");
  garden.put({0, -1, 20}, "lava");
  garden.settle();
  garden.put({6, 0, 0}, "water");
  garden.put({0, 3, 20}, "water");
  garden.settle();
  EXPECT_EQ(garden.at({3, 0, 0}), "cobblestone");
  EXPECT_EQ(garden.at({0, -1, 20}), "obsidian");

  ProcessRules rules = garden_rules();
  rules.contact = [](BlockId liquid, BlockId) {
    return liquid == id("water") ? id("glass") : liquid;
  };
  Garden other(rules);
  other.put({0, -1, 0}, "lava");
  other.put({1, -1, 0}, "water");
  other.settle();
  EXPECT_EQ(other.at({0, -1, 0}) + other.at({1, -1, 0}), "lavaglass");
}

TEST(Liquids, WashPlantsAwayButNotSigns) {
  Garden garden;
  garden.put({2, 0, 0}, "sapling");
  garden.put({-2, 0, 0}, "sign");
  garden.put({0, 0, 0}, "water");
  garden.settle();
  EXPECT_EQ(garden.at({2, 0, 0}), "water[level=2]");
  EXPECT_EQ(garden.at({-2, 0, 0}), "sign");
}

TEST(Liquids, OneSourceOnAPeakWetsOnlyAFewStreams) {
  for (const char* liquid : {"lava", "water"}) {
    Garden garden;
    garden.area = Box{{-64, -32, -64}, {63, 63, 63}};
    constexpr int height = 24;
    for (int y = 0; y < height; ++y) {
      const int radius = 2 * (height - 1 - y);
      garden.fill({{-radius, y, -radius}, {radius, y, radius}}, "stone");
    }
    garden.put({0, height, 0}, liquid);
    garden.settle();
    // The slopes have 8,649 columns.
    EXPECT_THAT(garden.count(liquid, {{-50, 1, -50}, {50, height, 50}}),
                AllOf(testing::Gt(4 * height), testing::Le(4 * 3 * height)));
  }
}

// What the rule makes of a wet cell, without the choice of ways.
std::string plain_water(const Garden& garden, BlockPos p) {
  const auto number = [&](BlockPos q) {
    const std::string name = garden.at(q);
    if (!name.starts_with("water")) {
      return name == "air" ? -1 : -2;
    }
    return name == "water" ? 0 : name[12] - '0';
  };
  const BlockPos up{0, 1, 0};
  int sources = 0;
  int least = 8;
  for (const Face side : side_faces) {
    const int beside = number(p + normal_of(side));
    const int under = number(p + normal_of(side) - up);
    sources += beside == 0 ? 1 : 0;
    least = beside >= 0 && (under == -2 || (beside == 0 && under == 0))
                ? std::min(least, beside % 8 + 1)
                : least;
  }
  if (number(p) == 0 || (sources >= 2 && (number(p - up) == -2 || number(p - up) == 0))) {
    return "water";
  }
  if (number(p + up) >= 0) {
    return "water[level=8]";
  }
  return least < 8 ? level("water", least) : "air";
}

constexpr Box spring_yard{{-12, 0, -12}, {12, 9, 12}};

void stir(Garden& garden, Dice& dice, int edits) {
  for (; edits > 0; --edits) {
    const Box box = any_box(dice, spring_yard.grown(-1), 5);
    edits % 3 == 0 ? garden.put(box.min, "water")
                   : garden.fill(box, edits % 3 == 1 ? "stone" : "air");
    garden.run(dice.between(0, 9));
  }
}

TEST(Liquids, ComeToRestWhereAPlainRuleWouldAfterRandomEdits) {
  for (int seed = 0; seed < 6; ++seed) {
    SCOPED_TRACE(seed);
    Garden garden;
    Dice dice(seed);
    stir(garden, dice, 60);
    garden.settle();
    ASSERT_GT(garden.count("water"), 100);
    for_each_cell(spring_yard, [&](BlockPos p) {
      const std::string expected = plain_water(garden, p);
      // A stream may have passed a dry cell by. A source and a fall may not.
      if (garden.at(p).starts_with("water") ||
          (garden.at(p) == "air" && (expected == "water" || expected == "water[level=8]"))) {
        ASSERT_EQ(garden.at(p), expected) << p;
      }
    });
    for_each_cell(spring_yard.grown(12) & Box{{-30, 0, -30}, {30, 30, 30}}, [&](BlockPos p) {
      if (garden.at(p) == "water") {
        must(garden.world.edit().set(p, id("stone")));
      }
    });
    garden.settle();
    EXPECT_EQ(garden.count("water"), 0);
  }
}

TEST(Liquids, GoOnExactlyAfterEvictionAndAfterReopening) {
  const TempFolder folder;
  const auto pour = [](Garden& garden) {
    garden.fill({{-3, 0, -3}, {3, 5, 3}}, "stone");
    garden.put({0, 6, 0}, "water");
    garden.put({9, 3, 9}, "lava");
    garden.run(9);
  };
  Garden straight;
  pour(straight);
  const int partway = straight.count("water");
  straight.settle();
  ASSERT_GT(straight.count("water"), partway);
  {
    Garden first(garden_rules(), folder / "world");
    pour(first);
    first.world.trim();
    EXPECT_EQ(first.world.stats().waking, 0);
    first.run(5);
    EXPECT_GT(first.count("water"), partway);
  }
  Garden again(garden_rules(), folder / "world");
  again.settle();
  EXPECT_EQ(again.cells(spring_yard.grown(8)), straight.cells(spring_yard.grown(8)));
  for (const ChunkEdits& chunk : must(again.file->save().and_then([&] {
         return again.file->read({0, 0});
       }))) {
    EXPECT_FALSE(chunk.work);
  }
}

TEST(Liquids, WaitAtWhatIsNotLoaded) {
  Garden garden;
  garden.put({31, 0, 0}, "water");
  for (int step = 0; step < 100; ++step) {
    garden.world.step(garden.area.grown(64));
  }
  EXPECT_GT(garden.world.stats().waking, 0);
  garden.area.max.x = 63;
  garden.settle();
  EXPECT_EQ(garden.at({38, 0, 0}), "water[level=7]");
  EXPECT_EQ(garden.at({24, 0, 0}), "water[level=7]");
}

TEST(Liquids, AStepChangesFewCellsHoweverManyAreWaiting) {
  Garden garden;
  std::int64_t most = 0;
  garden.world.listen_to_edits([&](Cause cause, std::span<const ChunkChange> changes) {
    std::int64_t changed = 0;
    for (const ChunkChange& change : changes) {
      for_each_cell(change.cells, [&](BlockPos p) {
        changed += change.before->get(local_of(p)) != change.after->get(local_of(p));
      });
    }
    most = cause == Cause::process ? std::max(most, changed) : most;
  });
  garden.fill({{-20, 3, -20}, {20, 3, 20}}, "water");
  garden.settle();
  EXPECT_THAT(most, AllOf(testing::Gt(100), testing::Lt(1000)));
  EXPECT_EQ(garden.count("water", {{-20, 0, -20}, {20, 3, 20}}), 4 * 41 * 41);
}

TEST(Liquids, AStillPoolWakesNothing) {
  Garden garden;
  garden.fill({{-20, -9, -20}, {20, -1, 20}}, "water");
  garden.settle();
  garden.put({0, -5, 0}, "stone");
  EXPECT_EQ(garden.world.stats().waking, 0);
}

TEST(Liquids, WrongRulesAreRefused) {
  const auto refusal = [](const LiquidRule& rule) {
    return error_of(Processes::create(garden_blocks(), {{rule}}));
  };
  EXPECT_THAT(refusal({id("stone")}), HasSubstr("'stone' cannot flow"));
  EXPECT_THAT(refusal({id("lava"), 4}), HasSubstr("runs from 0 to 3"));
  EXPECT_THAT(refusal({id("water"), 7, 0}), HasSubstr("steps"));
  EXPECT_THAT(refusal({9999}), HasSubstr("9999"));
}

glm::dvec3 walk(const Garden& garden, const glm::dvec3& from, const Intent& intent) {
  Body body{from};
  for (int tick = 0; tick < 120; ++tick) {
    step_body(garden.world, body, intent, {}, 1.0 / 120);
  }
  return body.position - from;
}

TEST(Liquids, CurrentsPushAndLavaIsSlow) {
  Garden garden;
  garden.put({0, 0, 0}, "water");
  garden.fill({{15, -1, -9}, {25, -1, 9}}, "lava");
  garden.settle();
  EXPECT_NEAR(walk(garden, {2.5, 0, 0.5}, {}).x, 1.8, 0.2);
  EXPECT_NEAR(walk(garden, {0.5, 0, -1.5}, {}).z, -1.8, 0.2);
  EXPECT_EQ(walk(garden, {0.5, 0, 0.5}, {}), glm::dvec3(0));
  EXPECT_THAT(walk(garden, {16.5, -1, 0.5}, {1}).x, AllOf(testing::Gt(0.4), testing::Lt(1.2)));
}

TEST(Liquids, SurfacesSlopeWithoutGapsEvenUnderARoof) {
  Garden garden;
  garden.fill({{18, 1, 5}, {20, 1, 27}}, "stone");
  garden.put({16, 0, 16}, "water");
  garden.settle();
  Neighbourhood chunks;
  for_each_cell(Neighbourhood::offsets, [&](BlockPos p) {
    chunks[p] = garden.world.chunk_at({p.x, p.y, p.z});
  });
  const auto padded = std::make_unique<PaddedChunk>();
  gather(*garden_blocks(), chunks, {}, Border::open, *padded);
  ChunkMesh mesh;
  mesh_chunk(*garden_blocks(), *padded, mesh);
  std::map<std::pair<int, int>, int> sunk;
  int tops = 0;
  for (const Quad& quad : mesh.quads) {
    if (garden_blocks()->traits(quad.block).surface != Surface::liquid) {
      continue;
    }
    const BlockPos cell = cell_in({}, quad.cell());
    ASSERT_EQ(garden.at(cell + normal_of(quad.face())).find("water"), std::string::npos);
    tops += quad.face() == Face::up ? quad.width() * quad.height() : 0;
    for (int corner = quad.face() == Face::up ? 0 : 2; corner < 4; ++corner) {
      BlockPos at = cell + (is_positive(quad.face()) ? normal_of(quad.face()) : BlockPos{});
      at[u_axis_of(quad.face())] += corner % 2 * quad.width();
      at[v_axis_of(quad.face())] += corner / 2 * quad.height();
      const int own = quad.occlusion >> 4 * corner & 15;
      EXPECT_EQ(sunk.try_emplace({at.x, at.z}, own).first->second, own) << at;
    }
  }
  EXPECT_EQ(tops, garden.count("water"));
  EXPECT_EQ((sunk[{17, 16}]), 2);
  for (int x = 17; x < 24; ++x) {
    EXPECT_LT((sunk[{x, 16}]), (sunk[{x + 1, 16}]));
  }
}

}  // namespace
}  // namespace terrapin::test
