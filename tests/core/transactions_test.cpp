#include "core/garden.hpp"
#include "support/files.hpp"
#include "terrapin/voxel/volume.hpp"

namespace terrapin::test {
namespace {

// Who last changed each cell, by what a listener hears. It checks that each change starts from the
// one before.
struct Hearing {
  explicit Hearing(World& world) {
    world.listen_to_edits([this](Cause, std::span<const ChunkChange> changes) {
      ++transactions;
      for (const ChunkChange& change : changes) {
        EXPECT_EQ(change.origin, changes.front().origin);
        for_each_cell(change.cells, [&](BlockPos p) {
          const BlockId before = change.before->get(local_of(p));
          const BlockId after = change.after->get(local_of(p));
          if (before != after) {
            EXPECT_EQ(blocks.try_emplace(to_string(p), before).first->second, before) << p;
            blocks[to_string(p)] = after;
            origins[to_string(p)] = change.origin;
          }
        });
      }
    });
  }

  std::map<std::string, EditOrigin> origins;
  std::map<std::string, BlockId> blocks;
  int transactions = 0;
};

TEST(Origins, FollowFlowFallingAndGrowthAcrossSaving) {
  const TempFolder folder;
  constexpr AuthorId ada = 0xFEDC'BA98'7654'3210;
  {
    Garden garden(garden_rules(), folder / "world");
    EXPECT_EQ(garden.put_as(ada, {8, 0, 8}, "water"), 1);
    EXPECT_EQ(garden.put_as(2, {22, 0, 8}, "water"), 2);
    EXPECT_EQ(garden.put_as(3, {8, 20, 24}, "sand"), 3);
    EXPECT_EQ(garden.put_as(4, {-16, 0, -16}, "sapling"), 4);
    garden.put({24, 9, 24}, "gravel");
    garden.run(3);
  }
  Garden garden(garden_rules(), folder / "world");
  const Hearing heard(garden.world);
  garden.settle();
  EXPECT_EQ(heard.origins.at("14 0 8"), (EditOrigin{ada, 1}));
  EXPECT_EQ(heard.origins.at("18 0 8"), (EditOrigin{2, 2}));
  EXPECT_EQ(heard.origins.at("8 0 24"), (EditOrigin{3, 3}));
  EXPECT_EQ(heard.origins.at("-16 2 -16"), (EditOrigin{4, 4}));
  EXPECT_EQ(heard.origins.at("24 0 24"), EditOrigin());
  EXPECT_EQ(garden.put_as(5, {0, 9, 0}, "stone"), 5);
  EXPECT_EQ(must(garden.file->dimension("cellar", "flat"))->count_step(0), 6);
}

TEST(Origins, ASaplingIsWhoeverPlantedItLast) {
  Garden garden;
  const Hearing heard(garden.world);
  garden.put_as(1, {}, "sapling");
  garden.put_as(1, {}, "air");
  garden.put_as(2, {}, "sapling");
  garden.put_as(3, {0, -1, 0}, "dirt");
  garden.settle();
  EXPECT_EQ(heard.origins.at("0 2 0").author, 2);
}

TEST(Origins, ChangeNothingInHowWaterRuns) {
  Dice dice(1);
  Garden plain;
  Garden named;
  const Hearing steps(plain.world);
  const Hearing heard(named.world);
  const Box site{{-12, -1, -12}, {12, 4, 12}};
  for (int i = 0; i < 60; ++i) {
    const BlockPos cell = any_cell(dice, site);
    const char* name = std::array{"water", "lava", "sand", "air"}[dice.between(0, 3)];
    plain.put(cell, name);
    named.put_as(dice.between(1, 5), cell, name);
    const int before = steps.transactions;
    plain.run(1);
    named.run(1);
    ASSERT_LE(steps.transactions, before + 1) << "without origins, a step is one edit";
    ASSERT_EQ(named.cells(site.grown(8)), plain.cells(site.grown(8)));
  }
  EXPECT_GT(heard.transactions, steps.transactions);
}

TEST(Transactions, OneThatIsAbandonedVetoedOrThrownOutOfLeavesNoTrace) {
  Dice dice(2);
  Garden garden;
  garden.put({1, 0, 1}, "sign");
  must(garden.world.edit().set_entity({1, 0, 1}, "hello"));
  const Box site{{-20, -8, -20}, {20, 8, 20}};
  must(garden.world.load(site, Readiness::meshed));
  const std::vector<BlockId> before = garden.cells(site);
  const std::string stored = must(garden.world.snapshot(site));
  const Hearing heard(garden.world);
  garden.world.add_veto([&](Cause, std::span<const ChunkChange>) -> Result<> {
    EXPECT_EQ(garden.cells(site), before);
    EXPECT_EQ(kind_of(garden.world.edit().set({}, air)), ErrorKind::wrong_time);
    return dice.between(0, 1) == 0 ? fail("no") : throw std::runtime_error("no");
  });
  for (int round = 0; round < 20; ++round) {
    try {
      Edit edit = round % 4 == 3 ? garden.world.edit() : garden.world.transaction({1});
      must(edit.fill(any_box(dice, site, 30), id("water")));
      must(garden.world.edit().set({1, 0, 1}, id("sand")));
      must(edit.set_entity(any_cell(dice, site), "other"));
      if (round % 4 == 0) {
        garden.world.edit().abandon();
        EXPECT_EQ(kind_of(edit.set({}, air)), ErrorKind::abandoned);
        EXPECT_EQ(kind_of(edit.commit()), ErrorKind::abandoned);
      } else if (round % 4 == 1) {
        EXPECT_EQ(kind_of(edit.commit()), ErrorKind::vetoed);
      } else if (round % 4 == 2) {
        throw std::runtime_error("halfway");
      }
    } catch (const std::runtime_error& thrown) {
      EXPECT_STREQ(thrown.what(), "halfway");
    }
    ASSERT_EQ(garden.cells(site), before) << round;
    ASSERT_EQ(must(garden.world.snapshot(site)), stored);
    ASSERT_EQ(garden.world.entity_at({1, 0, 1}), "hello");
    ASSERT_TRUE(garden.world.is_ready(site, Readiness::meshed));
  }
  EXPECT_EQ(heard.transactions, 0);
  EXPECT_EQ(garden.world.stats().waking, 0);
  EXPECT_FALSE(garden.world.has_edits({-1, -1, -1}));
  must(garden.world.update());
}

TEST(Transactions, DoNotNestAndEndOnce) {
  Garden garden;
  garden.run(0);
  Edit outer = garden.world.transaction({1});
  EXPECT_EQ(kind_of(garden.world.transaction({2}).set({}, id("stone"))), ErrorKind::wrong_time);
  {
    Edit inner = garden.world.edit();
    must(inner.set({}, id("stone")));
    EXPECT_EQ(kind_of(outer.commit()), ErrorKind::wrong_time);
  }
  EXPECT_EQ(must(outer.commit()), 1);
  EXPECT_EQ(kind_of(outer.set({}, air)), ErrorKind::wrong_time);
  EXPECT_EQ(must(garden.world.transaction({1}).commit()), 0) << "nothing changed";
  EXPECT_EQ(kind_of(garden.world.transaction({1, 99}).commit()), ErrorKind::not_found);
  Edit more = garden.world.transaction({1, 1});
  must(more.set({}, air));
  EXPECT_EQ(must(more.commit()), 1);
}

TEST(Vetoes, KeepOthersWaterAndSandOutOfABoxAndLetTheRestRun) {
  Garden garden;
  const Box claim{{3, -9, -2}, {9, 3, 2}};
  garden.world.add_veto([&](Cause, std::span<const ChunkChange> changes) -> Result<> {
    const bool intrudes = std::ranges::any_of(changes, [&](const ChunkChange& change) {
      return change.origin.author != 1 && change.touches(claim);
    });
    return intrudes ? fail("claimed") : Result<>();
  });
  garden.put_as(2, {}, "water");
  garden.put_as(2, {8, 9, 0}, "sand");
  Edit astride = garden.world.transaction({2});
  must(astride.set({2, 3, 0}, id("stone")));
  must(astride.set({10, 3, 0}, id("stone")));
  must(astride.commit());
  garden.settle();
  EXPECT_EQ(garden.count("water", claim), 0);
  EXPECT_EQ(garden.at({-7, 0, 0}), "water[level=7]");
  EXPECT_EQ(garden.at({8, 4, 0}), "sand");
  garden.world.trim();
  garden.put_as(1, {9, 3, 2}, "sand");
  garden.put_as(1, {3, 1, 0}, "stone");
  garden.settle();
  EXPECT_EQ(garden.count("water", claim), 0) << "the owner's edit does not lend it their name";
  EXPECT_EQ(garden.at({9, 0, 2}), "sand");
}

TEST(Inverses, TakeBackBlocksAndEntitiesAndWhatFlowed) {
  Dice dice(3);
  Garden garden;
  garden.run(0);
  const Box site{{-9, -4, -9}, {9, 4, 9}};
  std::vector<ChunkChange> made;
  garden.world.listen_to_edits([&](Cause, std::span<const ChunkChange> changes) {
    made.insert(made.end(), changes.begin(), changes.end());
  });
  for (int round = 0; round < 10; ++round) {
    const std::vector<BlockId> before = garden.cells(site.grown(20));
    const std::string entity(garden.world.entity_at({1, 1, 1}));
    const auto scribble = [&] {
      garden.fill(any_box(dice, site, 15),
                  std::array{"water", "sand", "sign", "air"}[dice.between(0, 3)]);
      must(garden.world.edit().set_entity({1, 1, 1}, std::array{"", "a", "b"}[dice.between(0, 2)]));
      garden.run(3);
    };
    made.clear();
    scribble();
    scribble();
    must(garden.world.edit().apply(encode_changes(*garden_blocks(), invert_changes(made))));
    ASSERT_EQ(garden.cells(site.grown(20)), before);
    ASSERT_EQ(garden.world.entity_at({1, 1, 1}), entity);
    scribble();
  }
}

// Copies of a chunk's entities are used again, but never one that somebody still holds.
TEST(Entities, ManyInAChunkFollowAPlainModelAndOldSnapshotsStay) {
  Dice dice(8);
  World world(config());
  const Box site{{0, 1, 0}, {9, 3, 9}};
  fill(world, site, "stone");
  BlockEntities model;
  std::vector<std::pair<std::shared_ptr<const BlockEntities>, BlockEntities>> held;
  world.listen_to_edits([&](Cause, std::span<const ChunkChange> changes) {
    if (const auto& now = changes[0].entities_after; now && dice.between(0, 9) == 0) {
      held.emplace_back(now, *now);
    }
  });
  for (int round = 0; round < 1500; ++round) {
    BlockEntities next = model;
    Edit edit = world.transaction();
    for (int count = dice.between(1, 3); count > 0; --count) {
      const BlockPos p = any_cell(dice, site);
      next.erase(local_of(p).index());
      if (dice.between(0, 4) == 0) {
        must(edit.set(p, block(world.cell_at(p).block == block("stone") ? "dirt" : "stone")));
      } else {
        must(edit.set_entity(p, next[local_of(p).index()] = std::to_string(round)));
      }
    }
    if (dice.between(0, 9) == 0) {
      edit.abandon();
    } else {
      must(edit.commit());
      model = next;
    }
    const BlockEntities* now = world.entities_in({});
    ASSERT_EQ(now != nullptr ? *now : BlockEntities(), model) << round;
  }
  EXPECT_GT(model.size(), 100);
  for (const auto& [snapshot, as_it_was] : held) {
    EXPECT_EQ(*snapshot, as_it_was);
  }
}

TEST(Listeners, HearInTheOrderMadeEvenWhatAListenerMakes) {
  Garden garden;
  garden.world.listen_to_edits([&](Cause cause, std::span<const ChunkChange> changes) {
    if (cause == Cause::player) {
      Edit edit = garden.world.transaction(changes.front().origin, Cause::process);
      must(edit.set({}, id("glass")));
      must(edit.commit());
      EXPECT_EQ(garden.at({}), "glass");
    }
  });
  const Hearing heard(garden.world);
  const StepId step = garden.put_as(1, {}, "stone");
  EXPECT_EQ(heard.blocks.at("0 0 0"), id("glass"));
  EXPECT_EQ(heard.origins.at("0 0 0"), (EditOrigin{1, step}));
  must(garden.world.update());
}

TEST(Listeners, ThatEditWithoutEndAreStoppedWithAnError) {
  Garden garden;
  const ListenerId restless =
      garden.world.listen_to_edits([&](Cause, std::span<const ChunkChange>) {
        for (const char* text : {"a", "b"}) {
          std::ignore = garden.world.edit().set_entity({}, text);
        }
      });
  garden.put({}, "stone");
  EXPECT_THAT(error_of(garden.world.update()), HasSubstr("listeners keep editing"));
  garden.world.stop_listening(restless);
  garden.put({}, "glass");
  must(garden.world.update());
}

}  // namespace
}  // namespace terrapin::test
