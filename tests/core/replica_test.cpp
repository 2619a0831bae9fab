#include "core/garden.hpp"
#include "store/packing.hpp"
#include "support/files.hpp"
#include "terrapin/store/edit_codec.hpp"
#include "terrapin/voxel/volume.hpp"

namespace terrapin::test {
namespace {

constexpr Box shared_site{{-32, -32, -32}, {31, 31, 31}};

WorldConfig follower_config(std::shared_ptr<JobRunner> jobs = make_inline_runner()) {
  return {garden_blocks(), must(make_generator({1, "flat"}, garden_roles())), {}, std::move(jobs)};
}

void follow(World& replica, World& source) {
  must(replica.replicate(must(source.snapshot(source.limits()))));
  source.listen_to_edits([&](Cause, std::span<const ChunkChange> changes) {
    must(replica.replicate(encode_changes(*garden_blocks(), changes)));
  });
}

void expect_alike(World& one, World& other) {
  must(one.load(shared_site));
  must(other.load(shared_site));
  ASSERT_TRUE(must(Volume::read(one, shared_site)) == must(Volume::read(other, shared_site)));
  for_each_chunk(shared_site, [&](ChunkPos pos) {
    const auto entities = [&](const World& world) {
      return world.entities_in(pos) != nullptr ? *world.entities_in(pos) : BlockEntities();
    };
    EXPECT_EQ(entities(one), entities(other));
  });
  for_each_cell({{-32, 0, -32}, {31, 1, 31}},
                [&](BlockPos p) { ASSERT_TRUE(one.light_at(p) == other.light_at(p)) << p; });
}

void scribble_on(Garden& garden, Dice& dice) {
  garden.run(dice.between(0, 3));
  Edit edit = garden.world.transaction({static_cast<AuthorId>(dice.between(1, 3))});
  const Box site{{-8, -3, -8}, {8, 3, 8}};
  must(edit.fill(any_box(dice, site, 9),
                 id(std::array{"water", "sand", "sign", "air", "lamp"}[dice.between(0, 4)])));
  must(edit.set_entity(any_cell(dice, {{-1, 0, 0}, {0, 0, 1}}),
                       std::array{"", "a", "b"}[dice.between(0, 2)]));
  must(edit.commit());
}

TEST(Replicas, ALateJoinerEndsTheSameWhateverItHasLoadedOrIsLoading) {
  for (int seed = 0; seed < 6; ++seed) {
    Dice dice(seed);
    const auto jobs = std::make_shared<ManualRunner>();
    World replica(follower_config(jobs));
    Garden source;
    const AreaId area = must(replica.hold_area({{}, static_cast<Readiness>(seed % 2)}));
    jobs->stalled = true;
    for (int round = 0; round < 40; ++round) {
      if (round == 10) {
        follow(replica, source.world);
      }
      must(replica.move_area(area, any_box(dice, shared_site.grown(seed * 10), 20)));
      must(replica.update());
      jobs->run_some(dice);  // what these read is out of date by the time that it is taken in
      scribble_on(source, dice);
    }
    jobs->stalled = false;
    jobs->run_all();
    expect_alike(source.world, replica);
    EXPECT_EQ(replica.store().last_step_id(), source.file->last_step_id());
  }
}

TEST(Replicas, GenerateNothingForLandThatIsNotLoaded) {
  Dice dice(1);
  const auto jobs = std::make_shared<ManualRunner>();
  jobs->stalled = true;
  World replica(follower_config(jobs));
  Garden source;
  scribble_on(source, dice);
  follow(replica, source.world);
  scribble_on(source, dice);
  must(replica.update());
  EXPECT_TRUE(jobs->waiting.empty());
  EXPECT_EQ(replica.stats().chunks, 0);
  EXPECT_EQ(must(replica.store().list_columns(shared_site)),
            must(source.file->list_columns(shared_site)));
}

TEST(Replicas, ASnapshotReplacesWhatItsRegionHeldAndNoMore) {
  for (const bool is_loaded : {false, true}) {
    Dice dice(2);
    Garden source;
    Garden stray;
    for (int i = 0; i < 10; ++i) {
      scribble_on(i < 2 ? source : stray, dice);
    }
    stray.put({110, 9, 9}, "glass");
    if (!is_loaded) {
      stray.world.trim();
    }
    must(stray.world.replicate(must(source.world.snapshot(shared_site))));
    expect_alike(source.world, stray.world);
    EXPECT_EQ(stray.world.stats().waking, source.world.stats().waking);
    must(stray.world.load({{110, 9, 9}, {110, 9, 9}}));
    EXPECT_EQ(stray.at({110, 9, 9}), "glass");
  }
}

TEST(Replicas, HearOriginsAndWakeWhatWasOnlyStored) {
  Garden source;
  Garden replica;
  std::string bytes;
  source.world.listen_to_edits([&](Cause, std::span<const ChunkChange> changes) {
    bytes = encode_changes(*garden_blocks(), changes);
  });
  std::vector<std::pair<Cause, EditOrigin>> heard;
  replica.world.listen_to_edits([&](Cause cause, std::span<const ChunkChange> changes) {
    heard.emplace_back(cause, changes.front().origin);
  });
  source.put_as(7, {0, 1, 0}, "sand");
  must(replica.world.replicate(bytes));
  replica.settle();
  source.put_as(8, {5, 0, 0}, "stone");
  must(replica.world.replicate(bytes));
  source.put_as(9, {6, 0, 0}, "stone");
  must(replica.world.apply(bytes));
  EXPECT_EQ(heard,
            (decltype(heard){
                {Cause::process, {7, 1}}, {Cause::remote, {8, 2}}, {Cause::remote, {9, 3}}}));
}

TEST(Replicas, ShowWhatWasOnlyStoredFromAfar) {
  World replica(follower_config());
  Garden source;
  follow(replica, source.world);
  replica.set_viewer(
      {.camera = {{0, 5, 0}}, .view_metres = 600, .full_detail_metres = 32, .far_cell_pixels = 64});
  must(replica.settle());
  const std::int64_t quads = replica.stats().quads;
  source.fill({{400, 0, 0}, {463, 99, 63}}, "stone");
  must(replica.settle());
  EXPECT_GT(replica.stats().quads, quads);
}

TEST(Replicas, RefuseBadBytesWhole) {
  Garden source;
  source.put({}, "lamp");
  std::string bytes = must(source.world.snapshot(shared_site));
  World other_blocks({std::make_shared<const BlockTable>(must(BlockTable::create({}))),
                      make_cell_generator(shared_site, [](BlockPos) { return air; })});
  EXPECT_EQ(kind_of(other_blocks.replicate(bytes)), ErrorKind::missing_blocks);
  World elsewhere(
      {garden_blocks(), make_cell_generator(box_of({5, 0, 0}), [](BlockPos) { return air; })});
  EXPECT_EQ(kind_of(elsewhere.replicate(bytes)), ErrorKind::outside_world);
  World replica(follower_config());
  bytes[bytes.size() / 2] ^= 1;
  EXPECT_EQ(kind_of(replica.replicate(bytes)), ErrorKind::damaged);
  EXPECT_TRUE(must(replica.store().list_columns(replica.limits())).empty());
}

TEST(Stores, ListTheirColumnsSavedOrNotAndByDefaultBySearching) {
  struct Borrowed : EditStore {
    Result<std::vector<ChunkEdits>> read(ColumnPos column) const override {
      return file->read(column);
    }
    void write(std::span<const ChunkEdits>) override {}
    std::shared_ptr<WorldFile> file;
  } borrowed;
  Garden garden;
  borrowed.file = garden.file;
  garden.put({70, 0, -5}, "stone");
  garden.put({9000, 0, 0}, "stone");
  must(garden.file->save());
  garden.put({-1, 0, 40}, "stone");
  const std::vector<ColumnPos> near{{-1, 1}, {2, -1}};
  EXPECT_EQ(must(garden.file->list_columns(shared_site.grown(99))), near);
  EXPECT_EQ(must(borrowed.list_columns(shared_site.grown(99))), near);
  EXPECT_EQ(must(garden.file->list_columns(default_limits)).size(), 3);
  EXPECT_EQ(kind_of(borrowed.list_columns(default_limits)), ErrorKind::too_large);
}

TEST(EditBytes, OfRelease01AreReadAndStillWrittenWithoutOrigins) {
  const std::string old = read_file(SOURCE_FOLDER "/tests/fixtures/edit_bytes_1");
  Garden garden;
  std::string now;
  garden.world.listen_to_edits([&](Cause, std::span<const ChunkChange> changes) {
    now = encode_changes(*garden_blocks(), changes);
  });
  EXPECT_EQ(must(garden.world.apply(old)), 2);
  EXPECT_EQ(garden.at({-3, 0, 40}), "lamp");
  EXPECT_EQ(garden.world.entity_at({1, 2, 3}), "hello");
  EXPECT_EQ(must(unpack_numbers(now, 999)), must(unpack_numbers(old, 999)));
}

}  // namespace
}  // namespace terrapin::test
