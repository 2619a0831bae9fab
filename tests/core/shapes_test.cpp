#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <map>

#include "support/check.hpp"
#include "terrapin/base/hash.hpp"
#include "terrapin/mesh/mesher.hpp"
#include "terrapin/physics/body.hpp"
#include "terrapin/voxel/block_forms.hpp"

namespace terrapin::test {
namespace {

BlockTable make_table() {
  std::vector<BlockType> types{{"stone"}};
  const std::array names{"slab", "stairs",   "fence",  "gate",  "pane",
                         "door", "trapdoor", "ladder", "torch", "plant"};
  for (std::size_t form = 0; form < names.size(); ++form) {
    types.push_back(make_form(static_cast<Form>(form), names[form], {}));
  }
  const Shape own{{{{0.1, 0, 0.2}, {0.7, 0.3, 0.9}}, {{0.3, 0.3, 0.3}, {0.5, 1, 0.5}}}};
  types.push_back({"anvil", {{.shape = std::make_shared<Shape>(own)}}});
  return must(BlockTable::create(types));
}

// One chunk, with a floor of stone at y = 0.
class Shapes : public testing::Test, public BlockQuery {
 protected:
  Shapes() {
    for_each_cell({{0, 0, 0}, {31, 0, 31}}, [&](BlockPos p) { put(p, "stone"); });
  }

  const BlockTable& blocks() const override { return table; }
  Box limits() const override { return whole_chunk; }
  const Chunk* chunk_at(ChunkPos /*pos*/) const override { return &chunk; }

  BlockId block(std::string_view name) const { return must(table.find(name)); }
  void put(BlockPos p, std::string_view name) { chunk.set(local_of(p), block(name)); }
  double volume_at(BlockPos p) const {
    double volume = 0;
    for (const ShapeBox& box : BlockCursor(*this).parts_at(p)) {
      const glm::dvec3 size = box.high - box.low;
      volume += size.x * size.y * size.z;
    }
    return volume;
  }
  void run(Body& body, const Intent& intent, double seconds) const {
    for (int tick = 0; tick < seconds * 120; ++tick) {
      step_body(*this, body, intent, {}, 1.0 / 120);
    }
  }
  std::string placed(std::string_view held, const glm::dvec3& eye, const glm::dvec3& target) {
    std::string names;
    for (const Placing& each : plan_placing(*this, block(held), eye, target - eye,
                                            cast_ray(*this, eye, target - eye, 9))) {
      chunk.set(local_of(each.cell), each.block);
      names.append(names.empty() ? "" : " ").append(table.name(each.block));
    }
    return names;
  }

  // How far along an axis, from `from`, the first face of a cell's mesh is that looks back.
  std::optional<double> first_drawn(const ChunkMesh& mesh, BlockPos cell, const glm::dvec3& from,
                                    Face back) const {
    std::optional<double> nearest;
    for (const Quad& quad : mesh.quads) {
      if (quad.is_shaped() && quad.cell() == local_of(cell) && quad.face() == back) {
        const ShapeBox& box = table.traits(quad.block).shape->boxes[quad.box()];
        const glm::dvec3 at = from - corner_of(cell);
        const auto within = [&](int axis) {
          return at[axis] > box.low[axis] && at[axis] < box.high[axis];
        };
        const double gap =
            std::abs((is_positive(back) ? box.high : box.low)[axis_of(back)] - at[axis_of(back)]);
        nearest = within(u_axis_of(back)) && within(v_axis_of(back))
                      ? std::min(nearest.value_or(9), gap)
                      : nearest;
      }
    }
    return nearest;
  }

  // A speck flies at the middle cell from just outside one face.
  void compare_along(const ChunkMesh& mesh, BlockPos cell, Face back, Dice& dice) const {
    glm::dvec3 from =
        corner_of(cell) +
        glm::dvec3{dice.between(0, 399), dice.between(0, 399), dice.between(0, 399)} / 400.0 +
        0.00125;
    from[axis_of(back)] = cell[axis_of(back)] + (is_positive(back) ? 1.001 : -0.001);
    const glm::dvec3 direction = -corner_of(normal_of(back));
    const std::optional<double> drawn = first_drawn(mesh, cell, from, back);
    const BlockTraits& traits = table.traits(chunk.get(local_of(cell)));

    const RayResult ray = cast_ray(*this, from, direction, 1.0005);
    if (traits.shape->plant) {
      EXPECT_TRUE(!drawn || (ray.hit() && ray.distance_metres <= *drawn));
      return;
    }
    ASSERT_EQ(ray.hit(), drawn.has_value());
    EXPECT_NEAR(ray.distance_metres, drawn.value_or(0), 1e-9);

    Body speck{.position = from, .width_metres = 1e-4, .height_metres = 1e-4};
    const Intent intent{direction.x, direction.z, direction.y > 0, false, direction.y < 0, true};
    step_body(*this, speck, intent, {.fly_speed = 1.0005}, 1);
    EXPECT_NEAR(glm::dot(speck.position - from, direction),
                traits.solid ? drawn.value_or(1.0005) : 1.0005, 2e-4);
  }

  BlockTable table = make_table();
  Chunk chunk;
};

// The outline is the boxes that rays meet.
TEST_F(Shapes, MeshRayAndCollisionAgreeForEveryStateInAnyNeighbourhood) {
  constexpr BlockPos cell{9, 9, 9};
  const auto padded = std::make_unique<PaddedChunk>();
  ChunkMesh mesh;
  Dice dice(1);
  for (BlockId state = table.first_visible(); state < table.first_cube(); ++state) {
    SCOPED_TRACE(table.name(state));
    const int rounds = table.traits(state).shape->joining == Joining::none ? 6 : 90;
    for (int round = 0; round < rounds; ++round) {
      const Face back = all_faces[round % face_count];
      chunk = Chunk();
      chunk.set(local_of(cell), state);
      for (const Face side : all_faces) {
        const auto any = static_cast<BlockId>(dice.between(0, table.size() - 1));
        const auto like = static_cast<BlockId>(
            table.default_of(state) +
            dice.between(0, static_cast<int>(table.type(state).states.size()) - 1));
        chunk.set(
            local_of(cell + normal_of(side)),
            side == back ? air : std::array{air, block("stone"), any, like}[dice.between(0, 3)]);
      }
      Neighbourhood around;
      around[{0, 0, 0}] = &chunk;
      gather(table, around, {}, Border::open, *padded);
      mesh_chunk(table, *padded, mesh);
      for (int shot = 0; shot < 30; ++shot) {
        compare_along(mesh, cell, back, dice);
      }
    }
  }
}

TEST_F(Shapes, StairsTurnCornersAndFencesJoinFencesGatesAndWalls) {
  put({5, 1, 5}, "stairs");
  EXPECT_EQ(volume_at({5, 1, 5}), 0.75);
  put({5, 1, 4}, "stairs[facing=east]");
  EXPECT_EQ(volume_at({5, 1, 5}), 0.625);
  put({5, 1, 4}, "stairs[facing=east,half=upper]");
  put({5, 1, 6}, "stairs[facing=west]");
  EXPECT_EQ(volume_at({5, 1, 5}), 0.875);

  put({9, 1, 9}, "fence");
  for (const auto& [name, boxes] : std::map<std::string, int>{{"air", 1},
                                                              {"pane", 1},
                                                              {"slab", 1},
                                                              {"gate[facing=east]", 1},
                                                              {"gate", 3},
                                                              {"fence", 3},
                                                              {"stone", 3}}) {
    put({10, 1, 9}, name);
    EXPECT_EQ(BlockCursor(*this).parts_at({9, 1, 9}).count, boxes) << name;
  }
}

TEST_F(Shapes, AFenceIsJumpedOntoButNotSteppedUpAndPensWhoeverAsks) {
  for_each_cell({{10, 1, 0}, {10, 1, 31}}, [&](BlockPos p) { put(p, "fence"); });
  Body player{.position = {7, 1, 5.5}};
  run(player, {.east = 1}, 2);
  EXPECT_EQ(player.position.y, 1);
  EXPECT_NEAR(player.position.x, 10.375 - 0.3, 1e-6);
  Body animal = player;
  animal.penned = true;
  run(animal, {.east = 1, .jump = true}, 3);
  EXPECT_LT(animal.position.x, 10.1);
  run(player, {.east = 0.2, .jump = true}, 0.5);
  run(player, {}, 1);
  EXPECT_EQ(player.position.y, 2);
}

TEST_F(Shapes, ALadderIsAThinPanelThatIsClimbedHeldAndLetDown) {
  for_each_cell({{5, 1, 5}, {5, 8, 5}}, [&](BlockPos p) {
    put(p, "ladder[facing=south]");
    put(p - BlockPos{0, 0, 1}, "stone");
  });
  Body body{.position = {5.5, 1, 7}};
  run(body, {.south = -1}, 2);
  EXPECT_NEAR(body.position.z, 5.12 + 0.3, 1e-6);
  const double height = body.position.y;
  EXPECT_GT(height, 4);
  run(body, {.sneak = true}, 1);
  EXPECT_EQ(body.position.y, height);
  run(body, {}, 0.5);
  EXPECT_NEAR(body.position.y, height - 1.3, 0.05);
  run(body, {.south = -1}, 2.4);
  EXPECT_GE(body.position.y, 9);
}

TEST_F(Shapes, PlacingTakesItsWayFromTheViewAndTheFace) {
  const glm::dvec3 eye(5.5, 2.6, 5.5);
  for_each_cell({{0, 1, 2}, {9, 4, 2}}, [&](BlockPos p) { put(p, "stone"); });
  EXPECT_EQ(placed("stairs", eye, {8.5, 1, 5.5}), "stairs[facing=east]");
  EXPECT_EQ(placed("stairs", eye, {5.5, 3.8, 3}), "stairs[half=upper]");
  EXPECT_EQ(placed("torch", eye, {3.5, 2.5, 3}), "torch[facing=south]");
  EXPECT_EQ(placed("torch", eye, {3.5, 1, 5.5}), "torch");
  EXPECT_EQ(placed("ladder", eye, {4.5, 1, 7.5}), "");
  EXPECT_EQ(placed("slab", eye, {7.5, 1, 7.5}), "slab");
  EXPECT_EQ(placed("slab", eye, {7.5, 1.5, 7.5}), "slab[half=double]");
  EXPECT_EQ(placed("door", eye, {5.8, 1, 8.5}), "door[facing=south] door[facing=south,part=upper]");
  EXPECT_EQ(plan_opening(*this, {5, 2, 8}).size(), 2);
  EXPECT_TRUE(plan_opening(*this, {5, 0, 8}).empty());
}

TEST(ShapeTable, RefusesABoxOutsideItsCellAndAnUnknownState) {
  const Shape tall{{{{0, 0, 0}, {1, 2, 1}}}};
  EXPECT_THAT(error_of(BlockTable::create({{"pole", {{.shape = std::make_shared<Shape>(tall)}}}})),
              HasSubstr("within its cell"));
  EXPECT_THAT(error_of(make_table().find("stairs[facing=up]")),
              HasSubstr("north, east, south, west"));
}

}  // namespace
}  // namespace terrapin::test
