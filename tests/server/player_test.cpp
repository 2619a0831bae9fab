#include "server/play.hpp"
#include "support/files.hpp"

namespace terrapin::test {
namespace {

TEST(Player, WalksWhereTheYawPoints) {
  Play play;
  play("hold forward; wait 1");
  EXPECT_LT(play.player.body.position.z, -3);
  EXPECT_EQ(play.player.body.position.x, 0.5);
  play("tp 0.5 0 0.5; look 90 45; hold right; wait 1");
  EXPECT_GT(play.player.body.position.z, 4);
}

TEST(Player, AJumpIsTheSameAtAnyFrameRate) {
  std::vector<std::string> outcomes;
  for (const int rate : {10, 60, 240}) {
    Play play;
    play("fill -5 0 -3 5 1 -30 stone; hold jump forward");
    for (int frame = 0; frame < 2 * rate; ++frame) {
      play(fmt::format("wait {}", 1.0 / rate));
    }
    EXPECT_GT(play.player.body.position.y, 2);
    outcomes.push_back(play("player"));
  }
  EXPECT_THAT(outcomes, testing::Each(outcomes[0]));
}

TEST(Player, StepAndJumpHeightsAreSettings) {
  Play play;
  play("setting player.step_height 0.5");
  play("fill -5 0 -3 5 0 -30 stone; hold forward; wait 2");
  EXPECT_EQ(play.player.body.position.y, 0);
  play("setting player.jump_height 3.2");
  play("fill -5 0 -3 5 2 -30 stone; hold forward jump; wait 2; hold; wait 2");
  EXPECT_EQ(play.player.body.position.y, 3);
}

TEST(Player, TheEyeEasesUpAStep) {
  Play play;
  play("fill -5 0 -2 5 0 -30 stone; hold forward");
  for (int tick = 0; tick < 240; ++tick) {
    const double before = play.player.eye().y;
    play.tick(play.console.held);
    ASSERT_NEAR(play.player.eye().y, before, 0.11);
    ASSERT_NEAR(play.player.eye(0.5).y, (before + play.player.eye().y) / 2, 1e-9);
  }
  EXPECT_DOUBLE_EQ(play.player.eye().y, 2.62);
}

TEST(Player, DigsAndPlacesWithinSixMetresButNeverInsideItself) {
  Play play;
  EXPECT_EQ(play("set 0 1 -7 stone; press dig"), R"({"changed": 0})");
  EXPECT_EQ(play("set 0 1 -6 sand; select oak_log; press place; get 0 1 -5"),
            R"({"block": "oak_log[axis=z]"})");
  EXPECT_EQ(play("press dig; get 0 1 -5"), R"({"block": "air"})");
  EXPECT_EQ(play("press pick"), R"({"selected": "sand"})");
  EXPECT_EQ(play("look 0 -90; press place"), R"({"changed": 0})");
  EXPECT_EQ(play("hold jump; wait 0.3; press place; get 0 0 0"), R"({"block": "sand"})");
}

TEST(Player, AimsThroughLiquidsUnlessHoldingOne) {
  Play play;
  EXPECT_EQ(play("set 0 1 -2 lava; set 0 1 -3 sand; press dig; get 0 1 -3"), R"({"block": "air"})");
  EXPECT_EQ(play("select water; press dig; get 0 1 -2"), R"({"block": "air"})");
}

TEST(Player, AHeldButtonRepeatsAfterAPause) {
  Play play;
  play("fill 0 1 -1 0 1 -5 stone; press dig");
  const auto hold_for = [&](int ticks) {
    for (int tick = 0; tick < ticks; ++tick) {
      play.tick({.dig = true});
    }
    return play.client.aim().block.cell.z;
  };
  EXPECT_EQ(hold_for(30), -2);
  EXPECT_EQ(hold_for(30), -4);
}

TEST(Player, MemoryIsLevelOverALongFlight) {
  Play play;
  play("fly on; tp 0 50 0; hold forward sprint; wait 20");
  const std::int64_t early = play.world().stats().chunks;
  play("wait 200");
  EXPECT_LT(play.player.body.position.z, -7000);
  EXPECT_LT(play.world().stats().chunks, early * 5 / 4);  // it varies with the alignment
}

TEST(Hands, OpenADoorAndWhatHangsGoesWithItsSupport) {
  Play play;
  play("tp 0.5 0 0.5; look 0 -35; select oak_door; press place; look 0 0");
  EXPECT_THAT(play("get 0 1 -2"), HasSubstr("part=upper"));
  play("hold forward; wait 1; hold");
  EXPECT_GT(play.player.body.position.z, -1);
  EXPECT_THAT(play("press place; get 0 0 -2"), HasSubstr("open=true"));
  play("hold forward; wait 1; hold");
  EXPECT_LT(play.player.body.position.z, -3);
  EXPECT_EQ(play("set 0 -1 -2 air; get 0 1 -2"), R"({"block": "air"})");

  play("set 31 0 0 stone; set 31 1 0 torch; set 32 0 0 ladder[facing=east]; set 30 0 0 poppy");
  EXPECT_THAT(play("set 31 0 0 bricks; get 31 1 0"), HasSubstr("torch"));
  play("set 31 0 0 air");
  EXPECT_EQ(play("get 31 1 0") + play("get 32 0 0") + play("get 30 0 0"),
            R"({"block": "air"}{"block": "air"}{"block": "poppy"})");
}

TEST(Clock, RunsIsSetAndFreezesAndIsSaved) {
  const TempFolder folder;
  GameOptions options = flat_options();
  options.world = folder / "world";
  {
    Play play(options);
    EXPECT_EQ(play("time 23:30; wait 60; time"), R"({"time": "00:30", "frozen": false})");
    play("setting sky.day_minutes 1");
    EXPECT_EQ(play("wait 15; time freeze; wait 15; time"), R"({"time": "06:30", "frozen": true})");
    EXPECT_THAT(play.refusal("time frieze"), HasSubstr("freeze"));
    EXPECT_THAT(play.refusal("time 25:00"), HasSubstr("25:00"));
    play("time 18:05; save");
  }
  Play again(options);
  EXPECT_EQ(again("wait 5; time"), R"({"time": "18:05", "frozen": true})");
  EXPECT_EQ(again("time run; wait 5; time"), R"({"time": "18:10", "frozen": false})");
}

TEST(Content, HasEightyBlocksAndOneForEveryRole) {
  const Content content = must(Content::load());
  EXPECT_GE(content.blocks->types().size(), 80);
  for (const std::string_view role : role_names()) {
    EXPECT_TRUE(content.roles.contains(role)) << role;
  }
}

TEST(Game, AnySeedCreatesAndReopens) {
  const TempFolder folder;
  for (const std::string seed : {"two words", "", "-5", "18446744073709551615", "亀"}) {
    const std::string path = folder / ("world " + seed);
    std::string state;
    {
      Play first({.world = path, .seed = seed});
      state = first("look 33 -12; select lava; hold back sneak; wait 1; save; player") +
              first("surface 900 900");
    }
    for (const auto& said : {std::optional<std::string>(), std::optional(seed)}) {
      Play again({.world = path, .seed = said});
      EXPECT_EQ(again("player") + again("surface 900 900"), state);
    }
    EXPECT_THAT(error_of(SinglePlayer::open({.world = path, .seed = "other"})),
                HasSubstr("not 'other'"));
    EXPECT_THAT(error_of(SinglePlayer::open({.world = path, .generator = "flat"})),
                HasSubstr("overworld, not flat"));
  }
}

TEST(Sound, FeetAndHandsMakeTheNoiseOfWhatTheyTouch) {
  Play play;
  const auto heard = [&](const char* commands) {
    play(commands);
    std::vector<std::pair<SoundEvent::Kind, SoundMaterial>> all;
    for (const SoundEvent& noise : play.client.take_sounds()) {
      all.emplace_back(noise.kind, noise.material);
    }
    return all;
  };
  using testing::Each;
  using testing::ElementsAre;
  using testing::Pair;
  EXPECT_THAT(heard("wait 2"), testing::IsEmpty());
  EXPECT_THAT(heard("fill -2 -1 -20 2 -1 2 oak_planks; hold forward; wait 2; hold; wait 1"),
              AllOf(testing::SizeIs(6), Each(Pair(SoundEvent::Kind::step, SoundMaterial::wood))));
  EXPECT_THAT(heard("tp 20 0 0; look 0 -40; press dig; select glass; press place"),
              ElementsAre(Pair(SoundEvent::Kind::dig, SoundMaterial::soft),
                          Pair(SoundEvent::Kind::place, SoundMaterial::glass)));
  EXPECT_THAT(heard("fill 40 -9 -2 44 -1 2 water; tp 42 3 0; wait 2"),
              ElementsAre(Pair(SoundEvent::Kind::splash, testing::_)));
}

}  // namespace
}  // namespace terrapin::test
