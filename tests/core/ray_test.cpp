#include "terrapin/voxel/ray.hpp"

#include <glm/geometric.hpp>

#include "support/worlds.hpp"

namespace terrapin::test {
namespace {

using Kind = RayResult::Kind;

TEST(Ray, ReportsTheCellTheFaceAndTheDistance) {
  World world(config());
  put(world, {0, 10, 0}, "stone");
  must(world.load(Box{{0, 10, 0}, {0, 10, 0}}.grown(5)));
  for (const Face face : all_faces) {
    const glm::dvec3 normal = corner_of(normal_of(face));
    const RayResult ray =
        cast_ray(world, glm::dvec3(0.5, 10.5, 0.5) + normal * 4.0, normal * -9.0, 6);
    EXPECT_TRUE(ray.hit());
    EXPECT_EQ(ray.cell, (BlockPos{0, 10, 0}));
    EXPECT_EQ(ray.face, face);
    EXPECT_EQ(ray.distance_metres, 3.5);
  }
}

TEST(Ray, TellsAMissFromUnloadedGround) {
  World world(config());
  must(world.load(whole_chunk, Readiness::blocks));
  EXPECT_EQ(cast_ray(world, {1, 1, 1}, {1, 0, 0}, 20).kind, Kind::miss);
  EXPECT_EQ(cast_ray(world, {1, 1, 1}, {0, 1, 0}, 1e300).kind, Kind::miss);
  EXPECT_EQ(cast_ray(world, {1, 1, 1}, {0, 0, 0}, 20).kind, Kind::miss);
  const RayResult ray = cast_ray(world, {1, 1, 1}, {1, 0, 0}, 50);
  EXPECT_EQ(ray.kind, Kind::unloaded);
  EXPECT_EQ(ray.distance_metres, 31);
}

TEST(Ray, FindsWhatSmallStepsFind) {
  World world(config());
  Dice dice(1);
  const Box field{{-12, 0, -12}, {12, 20, 12}};
  must(world.load(field.grown(25), Readiness::blocks));
  for (int i = 0; i < 500; ++i) {
    must(world.edit().set(any_cell(dice, field), block(i % 3 == 0 ? "water" : "glass")));
  }
  BlockCursor cursor(world);
  for (int i = 0; i < 300; ++i) {
    const glm::dvec3 origin =
        corner_of(any_cell(dice, field)) + glm::dvec3{dice.unit(), dice.unit(), dice.unit()};
    const glm::dvec3 direction =
        glm::normalize(glm::dvec3{dice.unit(), dice.unit(), dice.unit()} - 0.5);
    const RayResult ray = cast_ray(world, origin, direction, 20);
    const auto solid_at = [&](double distance) {
      return world.blocks().traits(cursor.at(cell_of(origin + direction * distance)).block).solid;
    };
    for (int step = 0; step * 0.01 < (ray.hit() ? ray.distance_metres : 20); ++step) {
      ASSERT_FALSE(solid_at(step * 0.01));
    }
    ASSERT_TRUE(!ray.hit() || solid_at(ray.distance_metres + 1e-9));
  }
}

TEST(Reach, NeedsNearnessAndALineOfSight) {
  World world(config());
  must(world.load(whole_chunk));
  const glm::dvec3 eye(0.5, 1.5, 0.5);
  EXPECT_TRUE(Reach{6}.reaches(world, eye, {6.5, 1.5, 0.5}));
  EXPECT_FALSE(Reach{6}.reaches(world, eye, {6.6, 1.5, 0.5}));
  put(world, {3, 1, 0}, "glass");
  EXPECT_FALSE(Reach{6}.reaches(world, eye, {5.5, 1.5, 0.5}));
  EXPECT_TRUE(Reach{6}.reaches(world, eye, {3, 1.5, 0.5}));
}

}  // namespace
}  // namespace terrapin::test
