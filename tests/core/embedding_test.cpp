// What a game needs that ours does not.
#include <glm/geometric.hpp>
#include <set>

#include "support/worlds.hpp"
#include "terrapin/light/light.hpp"
#include "terrapin/mesh/mesher.hpp"
#include "terrapin/mesh/triangles.hpp"
#include "terrapin/physics/collision_boxes.hpp"
#include "terrapin/store/edit_codec.hpp"
#include "terrapin/store/world_file.hpp"
#include "terrapin/voxel/chunk_map.hpp"

namespace terrapin::test {
namespace {

WorldConfig own_config() {
  return {.blocks = blocks(),
          .jobs = make_inline_runner(),
          .limits = {{-999, -64, -999}, {999, 63, 999}}};
}

ChunkMap any_cells(Dice& dice, const Box& within) {
  ChunkMap cells(*blocks(), own_config().limits);
  for (int i = 0; i < 30; ++i) {
    const Box box = any_box(dice, within, 14);
    cells.write(box.min, Volume(size_of(box), any_block(dice)));
  }
  return cells;
}

std::multiset<std::string> meshes_in(const MemorySink& sink) {
  std::multiset<std::string> all;
  for (const auto& [handle, bytes] : sink.meshes) {
    all.insert(bytes);
  }
  return all;
}

TEST(OwnWorld, HasOnlyWhatItIsGivenAndKeepsIt) {
  World world(own_config());
  std::string heard;
  world.listen_to_chunks([&](ChunkPos pos, Presence presence) {
    heard += presence == Presence::loaded ? '+' : '-';
    EXPECT_NE(world.chunk_at(pos), nullptr);
  });
  must(world.put({0, 0, 0}, Chunk(block("stone"))));
  for (const double x : {0, 900}) {
    world.set_viewer(viewer_at({x, 40, 0}));
    must(world.settle());
    EXPECT_EQ(world.draw_list().items.size(), 0) << "it looks away";
    EXPECT_EQ(world.stats().quads > 0, x == 0);
  }
  EXPECT_EQ(world.stats().chunks, 1);
  EXPECT_EQ(world.cell_at({0, 0, 0}).block, block("stone"));
  EXPECT_EQ(world.cell_at({0, 32, 0}).presence, Presence::unloaded);
  EXPECT_THAT(error_of(world.edit().fill({{0, 0, 0}, {0, 32, 0}}, air)),
              HasSubstr("0 32 0 is not loaded"));
  EXPECT_THAT(error_of(world.load({{0, 0, 0}, {32, 0, 0}})), HasSubstr("has been put"));
  EXPECT_THAT(error_of(world.put({0, 2, 0}, Chunk())), HasSubstr("outside"));
  EXPECT_THAT(error_of(world.put({0, 0, 0}, Chunk(9999))), HasSubstr("table"));
  must(world.erase({0, 0, 0}));
  EXPECT_EQ(heard, "+-");
  EXPECT_EQ(world.stats().chunks, 0);
  EXPECT_THROW(World({}), std::invalid_argument);
}

TEST(OwnWorld, EndsWithTheLightAndMeshesThatThePartsGiveAlone) {
  Dice dice(1);
  const Box area{{-32, -32, -32}, {31, 31, 31}};
  World world(own_config());
  const auto sink = std::make_shared<MemorySink>();
  world.set_mesh_sink(sink);
  world.set_viewer({.view_metres = 64, .cull_hidden = false});
  for (int round = 0; round < 3; ++round) {
    ChunkMap cells = any_cells(dice, area);
    cells.write(area.min - BlockPos{32, 32, 32}, Volume({128, 128, 128}, Volume::untouched));
    for_each_chunk(area, [&](ChunkPos pos) {
      must(world.put(pos, cells.chunks[pos]));
      must(world.update());
    });
    must(world.load(area, Readiness::meshed));
    EXPECT_TRUE(world.is_ready(area, Readiness::meshed));
    const LightMap light = find_light(cells, area.grown(1));
    std::multiset<std::string> expected;
    for_each_chunk(area, [&](ChunkPos pos) {
      if (const ChunkMesh mesh = mesh_chunk(cells, pos, light); !mesh.quads.empty()) {
        expected.emplace(reinterpret_cast<const char*>(mesh.quads.data()),
                         mesh.quads.size() * sizeof(Quad));
      }
    });
    EXPECT_TRUE(meshes_in(*sink) == expected) << round;
  }
}

TEST(OwnWorld, IsLitAndMeshedWithoutAViewer) {
  World world(own_config());
  must(world.put({20, 0, 0}, Chunk(block("stone"))));
  must(world.settle());
  const std::int64_t quads = world.stats().quads;
  EXPECT_GE(quads, 6);
  must(world.edit().set({650, 31, 10}, air));
  EXPECT_FALSE(world.is_ready(box_of({20, 0, 0}), Readiness::meshed));
  must(world.settle());
  EXPECT_TRUE(world.is_ready(box_of({20, 0, 0}), Readiness::meshed));
  EXPECT_GT(world.stats().quads, quads);
}

TEST(Mistakes, PartsOfAnotherTableAreRefused) {
  const auto other =
      std::make_shared<const BlockTable>(must(BlockTable::create({make_cube("rock", 0)})));
  WorldConfig wrong = config();
  wrong.store = must(WorldFile::open({}, other, {}));
  EXPECT_THAT(error_of(wrong.check()), HasSubstr("same table"));
  wrong.generator = nullptr;
  EXPECT_THAT(error_of(wrong.check()), HasSubstr("has no store"));
  wrong.store = nullptr;
  wrong.processes = must(Processes::create(other, {}));
  EXPECT_THAT(error_of(wrong.check()), HasSubstr("same table"));
  EXPECT_THAT(error_of(Processes::create(nullptr, {})), HasSubstr("table"));
  EXPECT_THROW(ChunkMap(*other).set({}, 2), std::invalid_argument);
}

TEST(Mistakes, WhatAListenerOrASinkThrowsIsReturnedAndTheWorldGoesOn) {
  struct Fussy : MeshSink {
    std::optional<MeshHandle> add(const PackedMesh&) override {
      return ++calls == 1 ? throw std::runtime_error("not now") : MeshHandle{1};
    }
    void remove(MeshHandle) override {}
    int calls = 0;
  };
  World world(config());
  world.listen_to_edits(nullptr);
  world.listen_to_edits([](Cause, auto) { throw std::runtime_error("no"); });
  world.listen_to_chunks([&](ChunkPos, Presence) {
    world.trim();
    EXPECT_FALSE(world.update());
  });
  world.set_mesh_sink(std::make_shared<Fussy>());
  EXPECT_EQ(error_of(world.load(box_of({0, -1, 0}), Readiness::meshed)),
            "the mesh sink failed: not now");
  must(world.load(box_of({0, -1, 0}), Readiness::meshed));
  put(world, {0, -1, 0}, "lamp");
  EXPECT_EQ(error_of(world.update()), "a listener failed: no");
  must(world.update());
}

TEST(Viewers, EachSeesWhatItWouldAloneAndKeepsItsOwnLand) {
  const std::array viewers{viewer_at({0, 5, 0}, 200), viewer_at({40, -60, 10}),
                           viewer_at({5000, 9, 0}, 100)};
  World world(config());
  std::set<ChunkPos> loaded;
  world.listen_to_chunks([&](ChunkPos pos, Presence presence) {
    EXPECT_TRUE(presence == Presence::loaded ? loaded.insert(pos).second : loaded.erase(pos) == 1);
  });
  for (int id = 0; id < 3; ++id) {
    world.set_viewer(viewers[id], id);
  }
  EXPECT_FALSE(world.is_ready({{5000, 0, 0}, {5000, 0, 0}}));
  must(world.settle());
  for (int id = 0; id < 3; ++id) {
    World alone(config());
    alone.set_viewer(viewers[id]);
    must(alone.settle());
    EXPECT_EQ(world.draw_list(id).drawn, alone.draw_list().drawn) << id;
  }
  EXPECT_EQ(std::ssize(loaded), world.stats().chunks);
  world.remove_viewer(0);
  world.remove_viewer(1);
  EXPECT_FALSE(world.is_ready(whole_chunk, Readiness::blocks));
  EXPECT_TRUE(world.is_ready({{5000, 0, 0}, {5000, 0, 0}}, Readiness::meshed));
  world.set_viewer(viewers[0], 7);
  must(world.settle());
  EXPECT_FALSE(world.draw_list(7).items.empty());
  world.remove_viewer(7);
  world.remove_viewer(2);
  EXPECT_TRUE(loaded.empty());
  EXPECT_EQ(world.stats().quads, 0);
}

TEST(Changes, KeepAnotherWorldInStep) {
  Dice dice(2);
  const Box area = Box{{}, {}}.grown(20);
  World here(config());
  World there(config());
  must(here.load(area));
  std::string last;
  const ListenerId id = here.listen_to_edits([&](Cause, std::span<const ChunkChange> changes) {
    last = encode_changes(*blocks(), changes);
  });
  put(here, {0, 0, 0}, "lamp");
  EXPECT_THAT(error_of(there.edit().apply(last)), HasSubstr("not loaded"));
  EXPECT_EQ(must(there.apply(last)), 1);
  must(there.load(area));
  for (int i = 0; i < 60; ++i) {
    must(there.edit(Cause::remote).apply(last));
    ASSERT_TRUE(must(Volume::read(here, area)) == must(Volume::read(there, area)));
    ASSERT_EQ(there.entity_at({1, 1, 1}), here.entity_at({1, 1, 1}));
    Edit edit = here.edit();
    must(edit.fill(any_box(dice, area, 25), any_block(dice)));
    must(edit.set_entity({1, 1, 1}, std::array{"", "\xFF", "b"}[dice.between(0, 2)]));
  }
  here.stop_listening(id);
  const std::string kept = last;
  put(here, {0, 0, 0}, "murk");
  EXPECT_EQ(last, kept);
  EXPECT_THAT(error_of(decode_edits(must(BlockTable::create({})), last)),
              HasSubstr("unknown block"));
  last[last.size() / 2] ^= 1;
  EXPECT_THAT(error_of(there.edit().apply(last)), HasSubstr("cannot read the edits"));
}

TEST(CollisionBoxes, CoverEachSolidCellOnce) {
  Dice dice(3);
  const Box area{{-20, -20, -20}, {20, 20, 20}};
  const ChunkMap cells = any_cells(dice, area.grown(5));
  Volume covered(size_of(area));
  const std::vector<CollisionBox> boxes = find_collision_boxes(cells, area);
  for (const CollisionBox& box : boxes) {
    for_each_cell({cell_of(box.low), cell_of(box.high - 1.0)},
                  [&](BlockPos p) { ++covered[p - area.min]; });
  }
  BlockCursor cursor(cells);
  for_each_cell(area, [&](BlockPos p) {
    ASSERT_EQ(covered[p - area.min], blocks()->traits(cursor.at(p).block).solid ? 1 : 0) << p;
  });
  EXPECT_LT(boxes.size(), 200);
}

TEST(Triangles, AreWoundOutwardAndScaledAtEveryLevel) {
  struct Sink : MeshSink {
    std::optional<MeshHandle> add(const PackedMesh& packed) override {
      const TriangleMesh mesh = triangulate(*blocks(), packed, 0.5F);
      for (std::size_t i = 0; i < mesh.indices.size(); i += 3) {
        const auto corner = [&](int which) { return mesh.vertices[mesh.indices[i + which]]; };
        const glm::vec3 twice = glm::cross(corner(1).position - corner(0).position,
                                           corner(2).position - corner(0).position);
        EXPECT_EQ(glm::normalize(twice), corner(0).normal);
        if (twice.y > 0) {
          EXPECT_EQ(2 * corner(0).position.y + static_cast<float>(packed.origin.y), 0);
          EXPECT_EQ(corner(0).light.a, 255);
          areas[packed.level][packed.origin.x + 9999 * packed.origin.z] += twice.y / 2;
        }
      }
      return 1;
    }
    void remove(MeshHandle) override {}

    std::map<int, std::map<int, float>> areas;
  };
  // Neither knows of levels of detail.
  struct Plain : Generator {
    void generate(ChunkPos bottom, std::span<Chunk> stack) const override {
      for (Chunk& chunk : stack) {
        chunk = Chunk(bottom.y++ < 0 ? block("stone") : air);
      }
    }
  };
  const auto by_cell =
      make_cell_generator({{-9999, -32, -9999}, {9999, 31, 9999}},
                          [stone = block("stone")](BlockPos p) { return p.y < 0 ? stone : air; });
  for (const auto& land : {by_cell, std::shared_ptr<const Generator>(std::make_shared<Plain>())}) {
    World world({blocks(), land, {}, make_inline_runner()});
    const auto sink = std::make_shared<Sink>();
    world.set_mesh_sink(sink);
    world.set_viewer({.camera = {{0, 5, 0}},
                      .view_metres = 300,
                      .full_detail_metres = 32,
                      .far_cell_pixels = 64});
    must(world.settle());
    EXPECT_GT(world.draw_list().drawn[0], 0);
    EXPECT_EQ(world.ground_at({})->height[77], -1);
    EXPECT_EQ(sink->areas.size() > 2, land == by_cell);
    for (const auto& [level, areas] : sink->areas) {
      EXPECT_EQ(areas.begin()->second, 256 << 2 * level);
    }
  }
}

}  // namespace
}  // namespace terrapin::test
