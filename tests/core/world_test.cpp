#include <set>

#include "support/worlds.hpp"
#include "terrapin/store/world_file.hpp"

namespace terrapin::test {
namespace {

TEST(World, AbsentIsNotAir) {
  World world(config());
  EXPECT_EQ(world.cell_at({0, 5, 0}).presence, Presence::unloaded);
  EXPECT_EQ(world.cell_at({0, 768, 0}).presence, Presence::outside);
  EXPECT_EQ(world.light_at({0, 5, 0}), std::nullopt);
}

TEST(World, ARefusedEditChangesNothing) {
  World world(config());
  must(world.load(whole_chunk, Readiness::blocks));
  EXPECT_THAT(error_of(world.edit().fill({{0, 0, 0}, {40, 0, 0}}, block("stone"))),
              HasSubstr("32 0 0 is not loaded"));
  EXPECT_THAT(error_of(world.edit().fill({{0, 0, 0}, {0, 768, 0}}, block("stone"))),
              HasSubstr("0 768 0 is outside the world"));
  EXPECT_THAT(error_of(world.edit().set({0, 0, 0}, 999)), HasSubstr("999"));
  EXPECT_THAT(error_of(world.load(default_limits)), HasSubstr("at most 65536"));
  EXPECT_EQ(world.cell_at({0, 0, 0}).block, air);
}

TEST(World, TransactionsNestUnderTheFirstCauseAndSkipWhatIsThere) {
  World world(config());
  must(world.load(Box{{}, {}}.grown(3)));
  std::vector<std::pair<Cause, std::size_t>> heard;
  world.listen_to_edits([&](Cause cause, std::span<const ChunkChange> changes) {
    heard.emplace_back(cause, changes.size());
    EXPECT_EQ(changes.back().before->get({}), air);
    EXPECT_EQ(changes.back().after->get({}), block("grass"));
  });
  {
    Edit outer = world.edit(Cause::process);
    EXPECT_EQ(world.edit().fill({{0, -2, 0}, {0, 0, 0}}, block("grass")), 2);
    EXPECT_EQ(world.cell_at({0, 0, 0}).block, block("grass"));
    EXPECT_THAT(error_of(world.update()), HasSubstr("Edit is open"));
    EXPECT_TRUE(heard.empty());
  }
  EXPECT_EQ(world.edit().set({0, 0, 0}, block("grass")), 0);
  EXPECT_THAT(heard, testing::ElementsAre(std::pair(Cause::process, 2)));
}

TEST(World, EveryCornerCanBeEditedLitAndMeshed) {
  World world(config("overworld"));
  const Box limits = world.limits();
  for (int i = 0; i < 8; ++i) {
    const BlockPos corner{(i & 1 ? limits.max : limits.min).x, (i & 2 ? limits.max : limits.min).y,
                          (i & 4 ? limits.max : limits.min).z};
    put(world, corner, "wisp");
    EXPECT_EQ(light(world, corner).block[2], 12);
    EXPECT_FALSE(world.edit().fill(Box{corner, corner}.grown(1), air));
    world.set_viewer(viewer_at(corner_of(corner)));
    must(world.settle());
    EXPECT_GT(world.stats().quads, 0);
  }
  for (const glm::dvec3 beyond :
       {glm::dvec3(1e300, 0, -1e300), glm::dvec3(0, 1e300, 0), glm::dvec3(0, -1e300, 0)}) {
    world.set_viewer(viewer_at(beyond));
    must(world.settle());
  }
}

TEST(World, AGeneratorThatThrowsIsAnErrorForTheOwner) {
  struct Broken final : Generator {
    void generate(ChunkPos, std::span<Chunk>) const override {
      throw std::runtime_error("out of rock");
    }
    GroundMap ground(ColumnPos) const override { return {}; }
  };
  World world({blocks(), std::make_shared<Broken>()});
  EXPECT_THAT(error_of(world.load(whole_chunk)), HasSubstr("out of rock"));
}

// A world whose jobs the test can hold back.
class Streaming : public testing::Test {
 protected:
  Streaming() { world.set_mesh_sink(sink); }
  ~Streaming() override { catch_up(); }

  void look_from(const glm::dvec3& eye) {
    world.set_viewer(viewer_at(eye));
    must(world.settle());
  }
  void catch_up() {
    runner->stalled = false;
    runner->run_all();
  }

  std::shared_ptr<ManualRunner> runner = std::make_shared<ManualRunner>();
  std::shared_ptr<MemorySink> sink = std::make_shared<MemorySink>();
  std::shared_ptr<WorldFile> file = must(WorldFile::open({}, blocks(), {}));
  World world{{blocks(), generator("flat"), file, runner}};
};

TEST_F(Streaming, MemoryStaysLevelHoweverFarOneGoes) {
  std::vector<std::int64_t> chunks;
  for (int leg = 0; leg < 60; ++leg) {
    look_from({leg * 45.0, 5, leg * -20.0});
    chunks.push_back(world.stats().chunks);
    EXPECT_EQ(world.stats().mesh_bytes, sink->bytes);
  }
  EXPECT_LT(std::ranges::max(chunks), 2 * chunks.front());
  EXPECT_LT(sink->meshes.size(), 60);
}

TEST_F(Streaming, AnEditRemeshesOnlyWhatItChanged) {
  look_from({0, 5, 0});
  const auto remeshed_by = [&](BlockPos pos, std::string_view name) {
    const MeshHandle before = sink->added;
    put(world, pos, name);
    must(world.settle());
    return sink->added - before;
  };
  EXPECT_EQ(remeshed_by({16, -1, 16}, "grass"), 0);
  EXPECT_EQ(remeshed_by({16, -1, 16}, "sand"), 1);
  EXPECT_EQ(remeshed_by({5, -1, 5}, "air"), 1);
  EXPECT_EQ(remeshed_by({0, -1, 16}, "air"), 2);
}

TEST_F(Streaming, AResultForAColumnThatWasUnloadedIsDropped) {
  runner->stalled = true;
  world.set_viewer(viewer_at({0, 5, 0}));
  must(world.update());
  const std::deque<Job*> outdated = std::exchange(runner->waiting, {});
  for (Job* job : outdated) {
    job->run();
  }  // they generate the land as it is before the edit
  world.set_viewer(viewer_at({9000, 5, 0}));
  world.trim();
  const Chunk lamps(block("lamp"));
  const ChunkEdits edits{{0, 0, 0}, std::make_shared<Chunk>(lamps)};
  file->write({&edits, 1});
  catch_up();
  must(world.load(whole_chunk));
  EXPECT_EQ(world.cell_at({1, 1, 1}).block, block("lamp"));
}

TEST_F(Streaming, AChunkThatChangesEveryTickStillGetsNewMeshes) {
  look_from({0, 5, 0});
  runner->stalled = true;
  const MeshHandle before = sink->added;
  for (int tick = 0; tick < 60; ++tick) {
    must(world.edit().set({5, -1, 5}, tick % 2 == 0 ? block("lamp") : air));
    runner->run_all();
    must(world.update());
  }
  EXPECT_GT(sink->added - before, 10);
}

TEST_F(Streaming, RandomEditsTravelAndSlowJobsEndWithTheMeshesOfAFreshWorld) {
  Dice dice(7);
  const Box site{{-12, -12, -12}, {12, 12, 12}};
  look_from({0, 20, 0});
  runner->stalled = true;
  for (int step = 0; step < 400; ++step) {
    if (step % 25 == 24) {
      world.set_viewer(viewer_at({step % 50 == 24 ? dice.between(40, 260) : 0, 20, 0}));
    }
    std::ignore =
        world.edit().fill(any_box(dice, site, 7),
                          dice.unit() < 0.4F ? air : any_block(dice));  // refused while unloaded
    runner->run_some(dice);
    must(world.update());
  }
  catch_up();

  const auto meshes_of = [](World& of, const MemorySink& held) {
    of.set_viewer({.camera = {{0, 300, 0}, 0, -90}, .view_metres = 46, .cull_hidden = false});
    must(of.settle());
    std::map<ChunkPos, std::string> meshes;
    for (const DrawItem& item : of.draw_list().items) {
      meshes[chunk_of(item.origin)] = held.meshes.at(item.mesh);
    }
    return meshes;
  };
  const auto fresh_sink = std::make_shared<MemorySink>();
  World fresh({blocks(), generator("flat"), {}, make_thread_pool(3)});
  must(fresh.replicate(must(world.snapshot(site))));
  fresh.set_mesh_sink(fresh_sink);
  const auto expected = meshes_of(fresh, *fresh_sink);
  EXPECT_GE(expected.size(), 16);
  EXPECT_TRUE(meshes_of(world, *sink) == expected);
}

TEST_F(Streaming, ANewSinkGetsEveryMeshAndTheOldOneNone) {
  look_from({0, 5, 0});
  const std::size_t bytes = sink->bytes;
  const auto next = std::make_shared<MemorySink>();
  world.set_mesh_sink(next);
  must(world.settle());
  EXPECT_EQ(sink->bytes, 0);
  EXPECT_EQ(next->bytes, bytes);
}

}  // namespace
}  // namespace terrapin::test
