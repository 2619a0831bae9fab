#include "mesh/visibility.hpp"

#include <set>

#include "support/worlds.hpp"
#include "terrapin/voxel/ray.hpp"

namespace terrapin::test {
namespace {

Opening flood_plainly(const Chunk& chunk, BlockPos start) {
  Opening opening;
  std::vector<bool> seen(chunk_cells);
  for (std::vector<BlockPos> stack{start}; !stack.empty();) {
    const BlockPos p = stack.back();
    stack.pop_back();
    if (seen[local_of(p).index()] || chunk.get(local_of(p)) >= blocks()->first_opaque()) {
      continue;
    }
    seen[local_of(p).index()] = true;
    for (const Face face : all_faces) {
      if (whole_chunk.contains(p + normal_of(face))) {
        stack.push_back(p + normal_of(face));
      } else {
        opening.faces[index_of(face)] |= Footprint{1}
                                         << (p[u_axis_of(face)] / 4 + p[v_axis_of(face)] / 4 * 8);
      }
    }
  }
  return opening;
}

TEST(Openings, EqualAPlainFlood) {
  Dice dice(1);
  for (int round = 0; round < 30; ++round) {
    Chunk chunk(block("stone"));
    BlockPos inside;
    for (int i = 0; i < 5 * round + 1; ++i) {
      const Box hollow = any_box(dice, whole_chunk, 14);
      const BlockId filling = i % 2 == 0 ? air : block("glass");
      for_each_cell(hollow, [&](BlockPos p) { chunk.set(local_of(p), filling); });
      inside = hollow.min;
    }
    const Opening plain = flood_plainly(chunk, inside);
    EXPECT_EQ(opening_at(*blocks(), chunk, local_of(inside)), plain);
    if (std::ranges::count(plain.faces, 0) <= 4) {
      Opening exits = look_through(find_openings(*blocks(), chunk), plain);
      EXPECT_EQ(Opening(exits) |= plain, exits);
    }
  }
}

TEST(Openings, KeepACaveApartFromTheAirAboveIt) {
  Chunk chunk(block("stone"));
  for (const Box& hollow : {Box{{0, 20, 0}, {31, 31, 31}}, Box{{0, 0, 5}, {9, 6, 7}}}) {
    for_each_cell(hollow, [&](BlockPos p) { chunk.set(local_of(p), air); });
  }
  const Opening exits =
      look_through(find_openings(*blocks(), chunk), opening_at(*blocks(), chunk, {0, 31, 0}));
  EXPECT_NE(exits.faces[index_of(Face::west)], 0);
  EXPECT_EQ(exits.faces[index_of(Face::down)], 0);
}

TEST(Culling, NeverHidesAChunkThatARayFromTheEyeHits) {
  World world(config("overworld"));
  Dice dice(2);
  const Box caves{{-30, -150, -30}, {30, -60, 30}};
  must(world.load(caves.grown(70), Readiness::blocks));
  for (int round = 0; round < 4; ++round) {
    BlockPos eye = any_cell(dice, caves);
    while (world.cell_at(eye).block != air) {
      eye = any_cell(dice, caves);
    }
    Viewer viewer = viewer_at(corner_of(eye) + 0.4, 64);
    viewer.camera.yaw_degrees = 100.0 * round;
    world.set_viewer(viewer);
    must(world.settle());
    std::set<ChunkPos> drawn;
    for (const DrawItem& item : world.draw_list().items) {
      drawn.insert(chunk_of(item.origin));
    }
    EXPECT_GT(world.draw_list().out_of_sight, 0);
    const Camera& camera = viewer.camera;
    for (int i = 0; i < 5000; ++i) {
      const glm::vec3 aside =
          camera.right() * (dice.unit() * 3.5F - 1.75F) + camera.up() * (dice.unit() * 2 - 1);
      const RayResult ray =
          cast_ray(world, camera.position, camera.forward() + aside * camera.half_height(), 64);
      ASSERT_TRUE(!ray.hit() || drawn.contains(chunk_of(ray.cell))) << ray.cell << " from " << eye;
    }
  }
}

}  // namespace
}  // namespace terrapin::test
