#include "terrapin/physics/body.hpp"

#include <bit>

#include "support/worlds.hpp"
#include "terrapin/base/angle.hpp"

namespace terrapin::test {
namespace {

constexpr double body_tick = 1.0 / 120;

class Walking : public testing::Test {
 protected:
  Walking() { must(world.load(Box{{}, {}}.grown(40), Readiness::blocks)); }

  // Returns the highest that it got.
  double go(const Intent& intent, double seconds) {
    double highest = body.position.y;
    for (int i = 0; i * body_tick < seconds; ++i) {
      step_body(world, body, intent, gait, body_tick);
      highest = std::max(highest, body.position.y);
    }
    return highest;
  }
  void wall(int height) { fill(world, {{3, 0, -5}, {35, height - 1, 5}}, "stone"); }

  World world{config()};
  Body body{.position = {0.5, 0, 0.5}};
  Gait gait;
};

TEST_F(Walking, SprintingIsFasterAndSneakingSlowerAndDiagonalsNoFaster) {
  go({.east = 1}, 1);
  EXPECT_EQ(body.velocity.x, gait.walk_speed);
  go({.east = 1, .sprint = true}, 1);
  EXPECT_EQ(body.velocity.x, gait.sprint_speed);
  go({.east = 1, .sneak = true}, 1);
  EXPECT_EQ(body.velocity.x, gait.sneak_speed);
  go({.east = 1, .south = 1}, 1);
  EXPECT_NEAR(std::hypot(body.velocity.x, body.velocity.z), gait.walk_speed, 1e-9);
}

TEST_F(Walking, StepsUpOneBlock) {
  wall(1);
  EXPECT_EQ(go({.east = 1}, 2), 1);
  EXPECT_GT(body.position.x, 8);
}

TEST_F(Walking, StopsFlushAgainstTwo) {
  wall(2);
  EXPECT_EQ(go({.east = 1}, 2), 0);
  EXPECT_NEAR(body.position.x, 2.7, 1e-6);
  EXPECT_EQ(body.cells().max.x, 2);
}

TEST_F(Walking, DoesNotStepUpWithoutHeadroom) {
  wall(1);
  fill(world, {{3, 2, -5}, {9, 2, 5}}, "stone");
  go({.east = 1}, 2);
  EXPECT_LT(body.position.x, 3);
}

TEST_F(Walking, AJumpRisesAsFarAsTheBodySays) {
  EXPECT_NEAR(go({.jump = true}, 2), 2.2, 1e-3);
  go({}, 1);
  body.jump_metres = 0.9;
  EXPECT_NEAR(go({.jump = true}, 2), 0.9, 1e-3);
}

TEST_F(Walking, AJumpClearsTwoBlocks) {
  wall(2);
  go({.east = 1, .jump = true}, 3);
  go({}, 1);
  EXPECT_EQ(body.position.y, 2);
}

TEST_F(Walking, AJumpNeverClearsThreeFromAnyRunUp) {
  wall(3);
  for (int run_up = 0; run_up < 40; ++run_up) {
    body = {.position = {2.5 - 0.17 * run_up, 0, 0.5}};
    EXPECT_LT(go({.east = 1, .jump = true, .sprint = true}, 3), 2.21);
  }
}

TEST_F(Walking, SneakingStopsAtEdges) {
  put(world, {0, 0, 0}, "stone");
  body.position.y = 1;
  go({.east = 1, .south = -0.7, .sneak = true}, 3);
  EXPECT_EQ(body.position.y, 1);
  EXPECT_GT(body.position.x, 1.2);
  go({.east = 1}, 1);
  EXPECT_EQ(body.position.y, 0);
}

TEST_F(Walking, SinksSlowlyInWaterSwimsUpAndClimbsOut) {
  fill(world, {{-5, -20, -5}, {5, -1, 5}}, "water");
  fill(world, {{6, 0, -5}, {30, 0, 5}}, "stone");
  body.position.y = -5;
  go({}, 2);
  EXPECT_NEAR(body.position.y, -6.3, 0.3);
  go({.jump = true}, 5);
  EXPECT_NEAR(body.position.y, -0.7, 0.4);
  go({.east = 1, .jump = true}, 4);
  go({}, 1);
  EXPECT_EQ(body.position.y, 1);
}

TEST_F(Walking, FlightHoversAndNeverTunnels) {
  fill(world, {{20, 0, -5}, {20, 20, 5}}, "glass");
  body.position.y = 5;
  gait.fly_speed = 500;
  go({.east = 1, .sprint = true, .fly = true}, 1);
  EXPECT_EQ(body.position.y, 5);
  EXPECT_NEAR(body.position.x, 19.7, 1e-6);
}

TEST_F(Walking, UnloadedGroundHoldsTheBodyUntilItComes) {
  go({.east = 1, .sprint = true}, 12);
  EXPECT_NEAR(body.position.x, 63.7, 1e-6);
  body = {.position = {5000.5, 40, 0.5}};
  go({}, 1);
  EXPECT_EQ(body.position.y, 40);
  must(world.load(body.cells(), Readiness::blocks));
  go({}, 3);
  EXPECT_EQ(body.position.y, 32);
  EXPECT_FALSE(body.grounded);
  must(world.load(body.cells().grown(40), Readiness::blocks));
  go({}, 3);
  EXPECT_EQ(body.position.y, 0);
  EXPECT_TRUE(body.grounded);
}

TEST_F(Walking, TheLimitsOfTheWorldHoldIt) {
  for (const double side : {-1.0, 1.0}) {
    body = {.position = {side * (max_coordinate - 3), 760, side * (max_coordinate - 3)}};
    must(world.load(body.cells().grown(9) & world.limits(), Readiness::blocks));
    go({.east = side, .south = side, .jump = true, .fly = true}, 3);
    EXPECT_NEAR(body.position.x, side > 0 ? max_coordinate + 0.7 : 0.3 - max_coordinate, 1e-6);
    EXPECT_EQ(body.position.z, body.position.x);
    EXPECT_EQ(body.position.y, 768);
  }
  fill(world, {{0, -256, 0}, {0, -1, 0}}, "air");
  body = {.position = {0.5, 0, 0.5}};
  go({}, 9);
  EXPECT_EQ(body.position.y, -256);
}

TEST_F(Walking, AWalkIsTheSameAtTheOriginAndNearTheEdge) {
  std::array<std::vector<glm::dvec3>, 2> paths;
  for (const int far : {0, 1}) {
    const BlockPos middle{far * (max_coordinate - 77), 0, far * (91 - max_coordinate)};
    must(world.load(Box{middle, middle}.grown(60), Readiness::blocks));
    Dice dice(5);
    for (int i = 0; i < 300; ++i) {
      put(world, middle + any_cell(dice, {{-12, 0, -12}, {12, 2, 12}}), "stone");
    }
    body = {.position = corner_of(middle) + glm::dvec3(0.5, 4, 0.5)};
    for (int leg = 0; leg < 60; ++leg) {
      go({dice.unit() * 2 - 1, dice.unit() * 2 - 1, dice.unit() < 0.3F, true}, 0.4);
      paths[far].push_back(body.position - corner_of(middle));
      for_each_cell(body.cells(), [&](BlockPos p) { ASSERT_EQ(world.cell_at(p).block, air); });
    }
  }
  EXPECT_TRUE(paths[0] == paths[1]);
}

// A client must predict what the server will find, whatever their processors.
TEST_F(Walking, IsPinned) {
  Dice dice(1);
  for (int i = 0; i < 300; ++i) {
    put(world, {dice.between(-12, 12), dice.between(-1, 1), dice.between(-12, 12)},
        i % 4 == 0 ? "water" : "stone");
  }
  std::uint64_t sum = 0;
  for (int i = 0; i < 200; ++i) {
    const glm::dvec3 way = look_direction(dice.between(0, 359), 0) - body.position / 12.0;
    go({way.x, way.z, i % 3 == 0, i % 5 == 0, i % 7 == 0, i % 11 == 0}, 0.25);
    for (int axis = 0; axis < 3; ++axis) {
      sum = hash(sum, std::bit_cast<std::uint64_t>(body.position[axis]),
                 std::bit_cast<std::uint64_t>(body.velocity[axis]));
    }
  }
  EXPECT_EQ(sum, 0xABB1C6843E884AE0) << std::hex << "body 0x" << sum;
}

}  // namespace
}  // namespace terrapin::test
