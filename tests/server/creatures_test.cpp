#include "rules/items/item.hpp"
#include "server/creatures/locomotion.hpp"
#include "server/play.hpp"
#include "support/files.hpp"

namespace terrapin::test {
namespace {

const Creature& creature(Play& play, EntityId id = 1) {
  return *play.entities().find_creature(id);
}
glm::dvec3 where(Play& play, EntityId id = 1) {
  return creature(play, id).body.position;
}
int count(Play& play, ToyKind kind) {
  return static_cast<int>(std::ranges::count(play.entities().toys.all(), kind, &Toy::kind));
}

// Calls `check` after each tick.
template <class Check>
void watch(Play& play, double seconds, Check check) {
  play("wait 0");
  for (int tick = 0; tick < ticks_in(seconds) && !testing::Test::HasFailure(); ++tick) {
    play.tick(play.console.held);
    check();
  }
}

constexpr const char* mount = "spawn turtle 0.5 0 -2; tp 0.5 0 0.5; look 0 -30; press focus";

TEST(Creatures, ATurtleWalksRestsTurnsFromWallsAndNeverJumps) {
  Play play;
  play("fill -3 0 -3 3 1 3 stone; fill -2 0 -2 2 1 2 air; tp 9 0 9; spawn turtle 0.5 0 0.5");
  int resting = 0;
  int blocked = 0;
  watch(play, 240, [&] {
    ASSERT_EQ(where(play).y, 0);
    ASSERT_LE(glm::length(creature(play).body.velocity), 0.7);
    resting += creature(play).behaviour.activity == Activity::rest;
    blocked += creature(play).is_blocked;
  });
  EXPECT_THAT(resting, AllOf(testing::Gt(ticks_in(40)), testing::Lt(ticks_in(140))));
  EXPECT_THAT(blocked, AllOf(testing::Gt(0), testing::Lt(ticks_in(20))));
  EXPECT_GT(creature(play).stance.metres_walked, 30);
}

TEST(Creatures, ATurtleSwimsAndClambersOut) {
  Play play;
  play("fill -3 -6 -3 3 -1 3 water; spawn turtle 0.5 -5 0.5; wait 8");
  EXPECT_NEAR(where(play).y, -0.43, 0.1);
  bool was_ashore = false;
  watch(play, 90, [&] { was_ashore |= where(play).y == 0; });
  EXPECT_TRUE(was_ashore);
}

TEST(Creatures, EverySpeciesMovesAndAFencePensIt) {
  Play play;
  play(
      "fill -5 0 -5 5 0 5 oak_fence; fill -4 0 -4 4 0 4 air; set 0 0 5 oak_gate; fill 2 -1 2 3 -1 "
      "3 lava; tp 0 0 12");
  for (const Species& species : all_species()) {
    play(fmt::format("spawn {} -1 0 -1", species.name));
  }
  watch(play, 180, [&] {
    for (const Creature& each : play.entities().creatures()) {
      ASSERT_TRUE((Box{{-5, 0, -5}, {5, 0, 5}}.contains(cell_of(each.body.position))))
          << each.species->name;
    }
  });
  for (const Creature& each : play.entities().creatures()) {
    EXPECT_GT(each.stance.metres_walked, 4) << each.species->name;
  }
}

TEST(Creatures, ACatFindsItsWayRoundWallsAndLavaAndUpSteps) {
  Play play;
  play(
      "fill -9 0 -5 9 2 -5 stone; fill 10 -1 -6 16 -1 -4 lava; fill -3 0 -2 3 0 3 stone; fill -2 1 "
      "-1 2 1 2 stone; tp 0.5 2 0.5; spawn cat 3.5 0 -12.5");
  watch(play, 15, [&] { ASSERT_GE(where(play).y, 0); });
  EXPECT_LT(glm::distance(where(play), play.player.body.position), 4.6);
  play("tp 20 0 30; wait 15");
  EXPECT_LT(glm::distance(where(play), play.player.body.position), 4.6);
}

TEST(Creatures, AReplayIsExactWhateverTheThreadsVectorsAndWhatIsLoaded) {
  const auto replay = [](int threads, Simd simd, const char* extra) {
    GameOptions options{.seed = "14"};
    options.settings.view_metres = 64;
    options.settings.threads = threads;
    options.settings.simd = simd;
    Play play(options);
    play(extra);
    return play(
        "spawn cat; spawn gnome; select marbles; press place; select ball; press place; wait 20; "
        "entities");
  };
  const std::string first = replay(1, Simd::scalar, "");
  EXPECT_EQ(first, replay(4, Simd::best, "load -800 -60 2500 -450 0 2850"));
  EXPECT_THAT(first, HasSubstr("sheep"));
}

TEST(Creatures, TheyAppearByBiomeSleepFarAwayAndOnlySomeAreSaved) {
  const TempFolder folder;
  GameOptions options{.world = folder / "world", .seed = "15"};
  options.settings.view_metres = 64;
  EntityId penned = 0;
  std::size_t wild = 0;
  {
    Play play(options);
    play("spawn gnome; fly on; wait 0.1");
    wild = play.entities().creatures().size() - 1;
    ASSERT_GT(wild, 3U);
    const Creature last = play.entities().creatures().back();
    EXPECT_EQ(last.species->name, "sheep");
    penned = last.id;
    const BlockPos p = cell_of(last.body.position);
    must(play.world().edit().fill({p - BlockPos{2, 1, 2}, p + BlockPos{2, 0, 2}},
                                  must(play.client.content().blocks->find("stone"))));
    play(fmt::format("fill {} {} oak_fence", to_string(p - BlockPos{2, -1, 2}),
                     to_string(p + BlockPos{2, 1, 2})));
    play(fmt::format("fill {} {} air", to_string(p - BlockPos{1, -1, 1}),
                     to_string(p + BlockPos{1, 3, 1})));
    play("wait 6");
    const glm::dvec3 home = play.player.body.position;
    play("tp 5000 300 5000; wait 0.5");
    const glm::dvec3 asleep = where(play);
    play("wait 20");
    EXPECT_EQ(where(play), asleep);
    play.tp(home);
    play("save");
  }
  Play play(options);
  EXPECT_EQ(creature(play).species->name, "gnome");
  ASSERT_NE(play.entities().find_creature(penned), nullptr);
  EXPECT_LT(play.entities().creatures().size(), wild);
  play("wait 0.1");
  EXPECT_EQ(play.entities().creatures().size(), wild + 1);  // and none twice
  EXPECT_EQ(Play()("wait 5; entities"), R"({"entities": []})");
}

TEST(Creatures, GoOnExactlyAfterReopening) {
  const TempFolder folder;
  GameOptions options = flat_options();
  options.world = folder / "world";
  const char* start =
      "spawn turtle 9 0 3; spawn cat 30 0 9; spawn gnome -9 0 3; spawn deer 0 0 20; wait 4";
  Play straight;
  straight(start);
  Play{options}(std::string(start) + "; save");
  EXPECT_EQ(Play(options)("wait 20; entities"), straight("wait 20; entities"));
}

TEST(Creatures, GetOutOfASunkenPondAndOfLava) {
  for (const char* pool :
       {"fill -3 -4 -3 3 -1 3 air; fill -3 -4 -3 3 -2 3 water", "fill -2 -2 -2 2 -1 2 lava"}) {
    Play play;
    play(std::string(pool) + "; tp 9 0 0; spawn cat 0.5 0 0.5; wait 30");
    EXPECT_EQ(where(play).y, 0) << pool;
  }
}

TEST(Riding, GettingOnNeedsHeadroom) {
  Play play;
  play("fill -2 1 -2 2 1 1 stone; tp 0.5 0 5.5; spawn turtle 0.5 0 0.5; look 0 -15");
  EXPECT_THAT(play.refusal("press focus"), HasSubstr("no room to sit"));
}

TEST(Creatures, SpawningInABlockFindsRoomOrIsRefused) {
  Play play;
  play("spawn turtle 4.5 -2 0.5; spawn ball 9.5 -1 0.5");
  EXPECT_EQ(where(play), glm::dvec3(4.5, 0, 0.5));
  EXPECT_THAT(play("entities"), HasSubstr("[9.5, 0, 0.5]"));
  EXPECT_THAT(play.refusal("spawn cat 0 -30 0"), HasSubstr("no room for a cat"));
  EXPECT_THAT(play.refusal("spawn dog 0 0 0"), HasSubstr("there are turtle, cat"));
  EXPECT_THAT(play.refusal("spawn cat 0 0 0 300"), HasSubstr("at most 200"));
  EXPECT_THAT(play.refusal("remove 77"), HasSubstr("no entity 77"));
  EXPECT_EQ(play("remove 1; remove 2; entities"), R"({"entities": []})");
}

TEST(Creatures, TheCrosshairTakesWhicheverIsNearer) {
  Play play;
  play("set 0 1 -4 stone; spawn deer 0.5 0 -2; tp 0.5 0 0.5; look 0 -5");
  EXPECT_EQ(play("press dig"), R"({"changed": 0})");
  play("set 0 1 -1 glass");
  EXPECT_FALSE(play.client.aim().entity);
  EXPECT_EQ(play("press focus"), R"({"focused": false})");
}

TEST(Paths, TheCommandAvoidsLavaAndSaysWhenItFallsShort) {
  Play play;
  EXPECT_EQ(
      play("set 1 -1 0 lava; set 1 0 -1 oak_fence; path 0 0 0 2 0 0"),
      R"({"complete": true, "cells": [[0, 0, 0], [0, 0, 1], [1, 0, 1], [2, 0, 1], [2, 0, 0]]})");
  EXPECT_EQ(play("path 5 0 0 6 9 0"), R"({"complete": false, "cells": [[5, 0, 0], [6, 0, 0]]})");
}

TEST(Riding, TheReinIsFollowedAtTheTurtlesPaceAndOtherInputStandsDown) {
  Play play;
  EXPECT_THAT(play(std::string(mount) + "; hold forward sprint jump; wait 2; player"),
              HasSubstr(R"("riding": 1,)"));
  const glm::dvec3 before = play.player.body.position;
  const double yaw = play.player.yaw_degrees;
  play("wait 10");
  EXPECT_NEAR(glm::distance(play.player.body.position, before), 7, 0.05);
  EXPECT_EQ(play.player.body.position, where(play) + glm::dvec3(0, 0.7, 0));
  EXPECT_EQ(play("look 0 -60; press dig"), R"({"changed": 0})");
  play.client.look(yaw, 0);
  play("hold right; wait 1");
  EXPECT_NEAR(std::remainder(play.player.yaw_degrees - yaw, 360), 50, 0.1);
}

TEST(Riding, TheCameraEasesToALowNarrowSwayingSeatAndBack) {
  Play play;
  play(mount);
  Camera last = look_out(play.client, 1);
  EXPECT_NEAR(glm::distance(last.position, glm::dvec3(0.5, 1.62, 0.5)), 0, 0.01);
  const auto is_smooth = [&] {
    const Camera now = look_out(play.client, 1);
    ASSERT_LT(glm::distance(now.position, last.position), 0.08);
    ASSERT_LT(std::abs(std::remainder(now.yaw_degrees - last.yaw_degrees, 360)), 4);
    last = now;
  };
  watch(play, 1, is_smooth);
  EXPECT_LT(last.position.y, 1.4);
  EXPECT_LT(last.vertical_view_degrees, 65);
  play("hold forward");
  double swayed = 0;
  watch(play, 3, [&] {
    is_smooth();
    swayed = std::max(swayed, std::abs(last.position.y - 1.32));
  });
  EXPECT_GT(swayed, 0.005);
  play("hold; press leave");
  watch(play, 1, is_smooth);
  EXPECT_EQ(last.vertical_view_degrees, 70);
  EXPECT_EQ(play.player.body.position.y, 0);
}

TEST(Riding, GettingOffNeedsRoomAndARideIsSaved) {
  const TempFolder folder;
  GameOptions options = flat_options();
  options.world = folder / "world";
  {
    Play play(options);
    play(std::string(mount) + "; fill -4 1 -6 4 4 2 stone");
    EXPECT_THAT(play.refusal("press leave"), HasSubstr("no room"));
    play("fill -4 1 -6 4 4 2 air; hold forward; wait 300; save");
    EXPECT_GT(glm::length(play.player.body.position), 200);
  }
  Play play(options);
  EXPECT_THAT(play("player"), HasSubstr(R"("riding": 1,)"));
  EXPECT_THAT(play("press leave; wait 1; player"),
              HasSubstr(R"("grounded": true, "riding": null)"));
}

TEST(Toys, AThrownBallMakesATurtleHideAndWalkingPushesIt) {
  Play play;
  play("spawn turtle 0.5 0 -4; tp 0.5 0 0.5; look 0 -12; select ball; press place; wait 0.6");
  EXPECT_EQ(creature(play).behaviour.activity, Activity::hide);
  play("wait 9");
  EXPECT_NE(creature(play).behaviour.activity, Activity::hide);
  play("spawn ball 30.5 0 -1; tp 30.5 0 0.5; wait 1; hold forward; wait 1");
  EXPECT_LT(play.entities().toys.all().back().sphere.position.z, play.player.body.position.z);
  EXPECT_THAT(play.refusal("set 0 0 0 ball"), HasSubstr("thrown, not placed"));
}

TEST(Toys, ABallKnocksThePlayer) {
  Play play;
  play("tp 0.5 0 0.5");
  must(play.entities().launch(ToyKind::ball, {-2, 1.2, 0.5}, {16, 0, 0}));
  play("wait 1");
  EXPECT_GT(play.player.body.position.x, 0.6);
}

TEST(Toys, SprayAndDebrisAreShortLivedAndAllAreCapped) {
  Play play;
  play("tp 0.5 0 0.5; look 0 -60; press dig; wait 0.1");
  EXPECT_GT(count(play, ToyKind::fragment), 5);
  play("fill 5 0 5 14 0 14 fountain; set -4 0 0 lava_spring");
  int stuck = 0;
  watch(play, 8, [&] {
    ASSERT_LE(count(play, ToyKind::drop), traits_of(ToyKind::drop).most);
    stuck += std::ranges::any_of(play.entities().toys.all(), &Toy::is_stuck);
  });
  EXPECT_GT(count(play, ToyKind::drop), 200);
  EXPECT_GT(stuck, 0);
  play("fill -9 0 -9 20 0 20 air; wait 9");
  EXPECT_TRUE(play.entities().toys.all().empty());
  play("select marbles; look 0 20");
  for (int i = 0; i < 60; ++i) {
    play("press place; wait 0.02");
  }
  EXPECT_EQ(count(play, ToyKind::marble), traits_of(ToyKind::marble).most);
}

TEST(Creatures, AreSavedByChunkAndListedHoweverFarOff) {
  const TempFolder folder;
  GameOptions options = flat_options();
  options.world = folder / "world";
  const auto keys = [](const Play& play) {
    std::vector<std::string> all;
    for (const auto& [key, text] : must(play.game.server->file().get_all("entities/"))) {
      all.push_back(key);
    }
    return all;
  };
  std::string listed;
  {
    Play play(options);
    listed = play(
        "spawn cat 90000 0 5; spawn ball 5 0 5; spawn deer 9 0 9; spawn sheep -40 0 0; save; "
        "remove 4; save; entities");
    EXPECT_THAT(keys(play),
                testing::ElementsAre("entities/overworld/0,0,0", "entities/overworld/2812,0,0"));
    EXPECT_EQ(play.client.state().creatures.size(), 1);
  }
  Play play(options);
  EXPECT_EQ(play("entities"), listed);
  EXPECT_THAT(listed, HasSubstr("90000"));
  play("remove 1; remove 2; remove 3; save");
  EXPECT_THAT(keys(play), testing::IsEmpty());
}

TEST(Creatures, TheGridFindsAllThatAPlainSearchDoes) {
  Dice dice(1);
  const auto somewhere = [&] {
    return glm::dvec3(dice.between(-600, 600), dice.between(0, 900), dice.between(-600, 600)) /
           10.0;
  };
  std::vector<Creature> creatures(300);
  std::ranges::generate(
      creatures, [&] { return make_creature(all_species()[dice.between(0, 4)], 1, somewhere()); });
  CreatureGrid grid;
  grid.rebuild(creatures);
  for (int trial = 0; trial < 300; ++trial) {
    const glm::dvec3 point = somewhere();
    const int metres = dice.between(0, 12);
    const std::span<const int> found = grid.near(point, metres);
    EXPECT_LT(found.size(), 80);
    ASSERT_TRUE(std::ranges::is_sorted(found));
    for (int index = 0; index < std::ssize(creatures); ++index) {
      const glm::dvec3 way = creatures[index].body.position - point;
      ASSERT_TRUE(std::hypot(way.x, way.z) > metres + 1 ||
                  std::ranges::binary_search(found, index));
    }
  }
}

TEST(Items, TheBallAndMarblesAreItemsUnderTheirOldNames) {
  Play play;
  for (const std::string name : {"ball", "marbles"}) {
    EXPECT_THAT(play("select " + name + "; player"), HasSubstr(R"("selected": ")" + name));
    EXPECT_EQ(kind_of(play.player.selected()).name, name);
    EXPECT_THAT(play("blocks"), HasSubstr('"' + name + '"'));
    EXPECT_THAT(play("block " + name), HasSubstr("opaque"));
  }
  EXPECT_THAT(play("spawn ball 0.5 0 -2; look 0 -28; press pick"), HasSubstr("ball"));
  EXPECT_THAT(play.refusal("select phone"), HasSubstr("unknown block 'phone'"));
  for (const Item item : play.client.content().listed_items()) {
    EXPECT_EQ(must(play.client.content().find_item(play.client.content().name_of(item))), item);
  }
}

}  // namespace
}  // namespace terrapin::test
