// A world's history, as its players use it.
#include "platform/text.hpp"
#include "platform/user_files.hpp"
#include "server/play.hpp"
#include "support/process.hpp"
#include "terrapin/store/world_tools.hpp"

namespace terrapin::test {
namespace {

using testing::ContainsRegex;
using testing::Not;

class Remembers : public testing::Test {
 protected:
  GameOptions as(const std::string& name = "") const {
    GameOptions options = flat_options();
    options.world = folder / "w";
    options.name = name;
    return options;
  }
  Outcome run(Words words, std::string_view input = "") const {
    words.insert(words.begin(), {"env", "-C", folder.path, PROGRAM});
    return run_program(words, input);
  }
  std::int64_t edited_cells() const {
    std::int64_t count = 0;
    for (const DimensionReport& dimension : must(check_world(folder / "w")).dimensions) {
      count += dimension.edited_cells + dimension.block_entities;
    }
    return count;
  }
  static Volume cells_of(const Play& play, const Box& box) {
    must(play.world().load(box, Readiness::blocks));
    return must(Volume::read(play.world(), box));
  }

  TempFolder folder;
};

TEST_F(Remembers, UndoAndRedoOutliveTheProgramAndAreEachPlayersOwn) {
  Play(as("ada"))(
      "fill 0 0 0 4 2 4 bricks; set 2 3 2 oak_sign; sign 2 3 2 Home; fill 0 0 0 9 9 9 air");
  EXPECT_THAT(Play(as("bo")).refusal("undo"), HasSubstr("nothing to undo"));
  Play(as("bo"))("set 1 1 1 glass");
  EXPECT_EQ(Play(as("ada"))("undo"), R"({"changed": 75})");
  Play ada(as("ada"));
  EXPECT_EQ(ada("sign 2 3 2") + ada("get 1 1 1"), R"({"text": "Home"}{"block": "glass"})");
  EXPECT_EQ(ada("undo 9"), R"({"changed": 75})");
  EXPECT_EQ(ada("redo 3; sign 2 3 2"), R"({"text": "Home"})");
}

TEST_F(Remembers, UndoTakesBackWhatFellFlowedSetGrewAndWasWashedAway) {
  const Box around{{-16, -3, -16}, {30, 20, 30}};
  Play play(as());
  play(
      "time freeze; set 9 0 9 stone; fill 9 1 9 9 3 9 sand; set 2 0 0 poppy; set 0 0 2 torch; set "
      "5 0 0 lava; wait 20");
  for (const char* edit :
       {"set 9 0 9 air", "set 3 8 3 gravel", "set 1 0 1 water", "fill 20 -1 20 24 -1 24 dirt",
        "set 15 0 0 oak_sapling", "set 0 -1 2 air"}) {
    const Volume before = cells_of(play, around);
    play(fmt::format("{}; wait 100", edit));
    const Volume after = cells_of(play, around);
    play("undo");
    EXPECT_TRUE(cells_of(play, around) == before) << edit;
    play("redo");
    EXPECT_TRUE(cells_of(play, around) == after) << edit;
    play("undo; wait 10");
    EXPECT_TRUE(cells_of(play, around) == before) << edit;
  }
}

TEST_F(Remembers, UndoTakesBackWhatWasStillWaitingAndRedoSetsItGoingAgain) {
  Play{as()}("set 0 9 0 sand; set 10 0 10 water; set 12 0 10 water; wait 0.3; tp 9000 0 0");
  Play{as()}("undo 3; tp 0 0 5; wait 10");
  EXPECT_EQ(edited_cells(), 0);
  Play play(as());
  EXPECT_EQ(play("redo; wait 2; get 0 0 0"), R"({"block": "sand"})");
  EXPECT_EQ(play("undo; get 0 0 0"), R"({"block": "air"})");
}

TEST_F(Remembers, WhatOthersLeftStandingOnAnUndoneStepSettles) {
  Play(as("ada"))("set 0 0 0 stone; set 5 0 5 stone; set 8 -1 8 air");
  Play(as("bo"))(
      "set 0 1 0 sand; set 4 0 5 water; wait 5; set 8 -2 8 air; set 8 4 8 gravel; wait 2");
  Play ada(as("ada"));
  ada("undo 3; wait 5");
  EXPECT_EQ(ada("get 0 0 0"), R"({"block": "sand"})");
  EXPECT_THAT(ada("get 5 0 5"), HasSubstr("water"));
}

TEST_F(Remembers, SandThatOnlyFellThroughDoesNotHoldACell) {
  Play(as("ada"))("fill 0 -3 0 0 -1 0 air");
  Play(as("bo"))("set 0 4 0 sand; wait 2");
  Play ada(as("ada"));
  EXPECT_EQ(ada("undo") + ada("get 0 -3 0"), R"({"changed": 2}{"block": "sand"})");
}

TEST_F(Remembers, WaterThatAnotherHasDrainedDoesNotHoldACell) {
  Play(as("ada"))("fill 12 0 0 12 0 20 stone");
  Play(as("bo"))("set 10 0 10 water; wait 5");
  Play(as("ada"))("fill 12 0 0 12 0 20 air; wait 5");
  Play(as("bo"))("undo; wait 10");
  EXPECT_EQ(Play(as("ada"))("undo"), R"({"changed": 21})");
}

TEST_F(Remembers, AnUndoWakesNothingFarFromWhatItChanges) {
  Play play(as());
  play("set 28 0 32 water; set 30 3 35 lava; wait 200");
  const Box all{{15, -1, 20}, {45, 4, 50}};
  const Volume at_rest = cells_of(play, all);
  play("set 29 3 30 sand; undo; wait 70");
  EXPECT_TRUE(cells_of(play, all) == at_rest);
}

TEST_F(Remembers, APortalsTwinAndTheirLinkGoAndComeWithIt) {
  Play(as("ada"))("fill 0 0 -3 0 1 -3 portal");
  const std::string arrival = Play(as("bo"))("tp 0.5 0 -2.5; wait 0.01; player");
  EXPECT_THAT(arrival, HasSubstr("caverns"));
  const std::int64_t built = edited_cells();
  Play(as("ada"))("fill 0 0 -3 0 1 -3 air; undo");
  EXPECT_EQ(edited_cells(), built);
  Play(as("ada"))("undo");
  EXPECT_EQ(edited_cells(), 0);
  Play(as("ada"))("redo");
  EXPECT_EQ(edited_cells(), built);
  EXPECT_EQ(Play(as("cy"))("tp 0.5 0 -2.5; wait 0.01; player"), arrival);
}

TEST_F(Remembers, AllThatIsTypedOnASignIsOneStep) {
  Play play;
  play("set 0 0 0 oak_sign");
  for (const char* text : {"H", "Hi", "Hi!"}) {
    must(play.client.ask(Request{actions::WriteSign{{0, 0, 0}, text}}));
  }
  EXPECT_EQ(play("undo; sign 0 0 0"), R"({"text": ""})");
  EXPECT_EQ(play("redo; sign 0 0 0"), R"({"text": "Hi!"})");
}

TEST_F(Remembers, HistoryAndWhoTellWhoDidWhatAndWhen) {
  Play{as()}("fill 0 0 0 1 0 1 bricks; set 50 3 0 sand; wait 1");
  Play ada(as("Ада"));
  ada("set 0 0 0 glass");
  const std::string time = R"("at": "20[0-9]{2}-[0-9]{2}-[0-9]{2}T[0-9:]{8}Z")";
  EXPECT_THAT(ada("history"),
              ContainsRegex(R"("id": 3, "by": "Ада", )" + time +
                            R"(, "what": "set", "changed": 1.*"id": 2.*"id": 1, "by": "owner", )" +
                            time + R"(, "what": "fill", "changed": 4)"));
  EXPECT_THAT(ada("history 50 0 0 50 0 0"),
              AllOf(HasSubstr(R"("id": 2)"), Not(HasSubstr(R"("id": 1)"))));
  EXPECT_THAT(ada("history before 2"),
              AllOf(HasSubstr(R"("id": 1)"), Not(HasSubstr(R"("id": 2)"))));
  EXPECT_THAT(ada("who 0 0 0"),
              ContainsRegex(R"("from": "bricks", "to": "glass".*"from": "air", "to": "bricks")"));
  EXPECT_THAT(ada("who 50 0 0"), HasSubstr(R"("to": "sand", "consequence": true)"));
  EXPECT_EQ(ada("who 50 1 0") + ada("who 7 7 7"), R"({"steps": []}{"steps": []})");
  EXPECT_THAT(ada("inspect 1 0 1"), HasSubstr("owner, just now: fill, step 1"));
}

TEST_F(Remembers, RollbackAndRestoreCoverEveryDimensionOrABoxAndCanBeUndone) {
  Play(as("ada"))("fill 0 0 0 3 0 3 bricks; checkpoint Built");
  Play(as("bo"))("fill 0 0 0 3 0 0 air; dimension caverns; set 0 100 0 gold_block");
  Play(as("ada"))("set 0 0 0 glass");
  Play owner(as());
  EXPECT_EQ(owner("rollback bo 1h 1 0 0 1 0 0"), R"({"changed": 1})");
  EXPECT_EQ(owner("rollback bo 1H") + owner("get 0 0 0"), R"({"changed": 3}{"block": "glass"})");
  EXPECT_EQ(owner("rollback bo 1h"), R"({"changed": 0})");
  EXPECT_EQ(owner("undo 2"), R"({"changed": 4})");
  EXPECT_EQ(owner("restore Built 0 0 0 1 0 0"), R"({"changed": 2})");
  EXPECT_EQ(owner("restore Built"), R"({"changed": 3})");
  EXPECT_EQ(owner("undo; dimension caverns; get 0 100 0"), R"({"block": "gold_block"})");
}

TEST_F(Remembers, AnUnknownPlayerCheckpointAgeOrStepIsNamedAndChangesNothing) {
  Play play(as("ada"));
  const std::string before = play("set 0 0 0 snow; checkpoint roof; history");
  for (const auto& [command, error] : std::vector<std::pair<const char*, const char*>>{
           {"rollback adda 1h", "unknown player 'adda'; did you mean 'ada'?"},
           {"rollback ada 5", "'5' is no age"},
           {"rollback ada -1h", "'-1h' is no age"},
           {"rollback ada 1,5h", "'1,5h' is no age"},
           {"restore rof", "unknown checkpoint 'rof'; did you mean 'roof'?"},
           {"restore 99", "there has been no step 99"},
           {"revert 2", "step 2 is the checkpoint 'roof'"},
           {"checkpoint roof", "there is a checkpoint 'roof' already"},
           {"checkpoint 12", "not only digits"},
           {"undo 0", "count"}}) {
    EXPECT_THAT(play.refusal(command), HasSubstr(error));
  }
  EXPECT_EQ(play("history") + play("get 0 0 0"), before + R"({"block": "snow"})");
}

TEST_F(Remembers, ANewPlayerStartsWhereTheFirstDidWhateverHasBeenBuilt) {
  Play{as()}("fill 2 0 -2 3 3 2 bricks");
  EXPECT_EQ(Play(as("ada")).player.body.position, glm::dvec3(0.5, 0, 0.5));
  Play{as()}("fill -9 0 -9 9 20 9 bricks");
  EXPECT_EQ(Play(as("bo")).player.body.position, glm::dvec3(0.5, 21, 0.5));
}

TEST_F(Remembers, OnlyAnOwnerUndoesOthersWork) {
  Play(as("ada"))("set 0 0 0 snow");
  Play bo(as("bo"));
  bo.game.player().role = Role::builder;
  bo("set 1 0 0 snow; set 2 0 0 snow");
  for (const char* command : {"revert 1", "rollback ada 1h", "restore 0", "backup b"}) {
    EXPECT_THAT(bo.refusal(command), HasSubstr("owner"));
  }
  EXPECT_EQ(bo("revert 2") + bo("get 2 0 0"), R"({"changed": 1}{"block": "snow"})");
}

TEST_F(Remembers, ThePastCanBeLookedAtAndNotChanged) {
  Play{as()}(
      "set 0 0 0 snow; set 5 9 5 sand; wait 0.2; checkpoint falling; wait 2; set 0 0 0 glass");
  const std::string before = read_file(folder / "w");
  const auto at = [&](const std::string& moment, std::string_view script) {
    return run({"script", "-", "--world", "w", "--at", moment}, script);
  };
  EXPECT_EQ(at("0", "get 0 0 0").output + at("1", "get 0 0 0").output,
            "{\"block\": \"air\"}\n{\"block\": \"snow\"}\n");
  EXPECT_EQ(at("2", "get 5 0 5").output + at("falling", "get 5 0 5").output,
            "{\"block\": \"air\"}\n{\"block\": \"air\"}\n");
  EXPECT_THAT(at("1", "history").output, Not(HasSubstr("glass")));
  for (const char* change : {"set 0 0 0 air", "undo", "checkpoint x", "restore 0"}) {
    EXPECT_THAT(at("1", change).errors, HasSubstr("cannot be changed"));
  }
  EXPECT_THAT(at("fallen", "").errors, HasSubstr("unknown checkpoint 'fallen'"));
  for (const char* moment : {"0", "1"}) {
    EXPECT_EQ(run({"map", "--world", "w", "--at", moment, "-o", moment + std::string(".png"),
                   "--size", "32x32", "--radius", "16"})
                  .status,
              0);
  }
  EXPECT_NE(read_file(folder / "0.png"), read_file(folder / "1.png"));
  EXPECT_TRUE(read_file(folder / "w") == before);
}

TEST_F(Remembers, ABackupHasAllThatCameBeforeItAndHoldsUpNoLaterJob) {
  GameOptions options = as();
  options.waits_for_land = false;
  Play play(options);
  std::vector<std::string> order;
  const auto note = [&](const Result<Reply>& reply) { order.push_back(must(reply).json()); };
  play("set 0 0 0 snow");
  play.client.act(actions::BackUp{folder / "copy"}, note);
  play.client.act(actions::ListSteps{}, note);
  play.client.act(actions::Save{}, note);
  play.client.wait_for_server();
  EXPECT_THAT(order, testing::ElementsAre("{}", R"({"saved": true})", HasSubstr("copy")));
  EXPECT_THAT(play.refusal("backup " + folder / "copy"), HasSubstr("exists already"));
  EXPECT_EQ(Play({.world = folder / "copy"})("undo"), R"({"changed": 1})");
}

TEST_F(Remembers, AutomaticBackupsAreFewWithinTheirSizeAndOnlyOfAnEditedWorld) {
  Play play(as());
  BackupPolicy policy{
      .folder = folder / "backups", .count = 2, .interval = std::chrono::seconds(0)};
  // It waits for a running backup as it ends.
  const auto count_after = [&](const std::string& command) {
    {
      AutomaticBackups backups(play.game.server->levels.share_file(), folder / "w", policy);
      play(command);
      must(backups.follow());
    }
    return list_worlds_in(policy.folder).size();
  };
  EXPECT_EQ(count_after("get 0 0 0"), 0);
  EXPECT_EQ(count_after("set 0 0 0 snow"), 1);
  EXPECT_EQ(count_after("set 1 0 0 snow"), 2);
  EXPECT_EQ(count_after("set 2 0 0 snow"), 2);
  policy.mebibytes =
      1.5 * static_cast<double>(std::filesystem::file_size(folder / "w")) / (1 << 20);
  EXPECT_EQ(count_after("set 3 0 0 snow"), 1);
  policy = {.folder = policy.folder};
  EXPECT_EQ(count_after("set 4 0 0 snow"), 1);
  EXPECT_EQ(must(check_world(list_worlds_in(policy.folder).front().path)).steps, 4);

  AutomaticBackups too_large(play.game.server->levels.share_file(), folder / "w",
                             {.folder = folder / "other", .mebibytes = 0.01});
  play("set 5 0 0 snow");
  EXPECT_TRUE(eventually([&] { return kind_of(too_large.follow()) == ErrorKind::too_large; }));
}

TEST_F(Remembers, TheSettingAndTheToolPruneOnlyWhatIsOld) {
  {
    Play play(as());
    play.game.server->levels.history.log.start([] { return unix_now() - 10 * 86'400; });
    play("set 0 0 0 snow; checkpoint old");
  }
  Play{as()}("set 1 0 0 snow");
  EXPECT_EQ(run({"world", "prune", "w", "--keep", "2w"}).output,
            "{\"dropped_steps\": 0, \"dropped_checkpoints\": []}\n");
  EXPECT_EQ(run({"world", "prune", "w", "--keep", "long"}).status, 2);
  EXPECT_EQ(run({"script", "-", "--world", "w", "--set", "history.keep_days=7"}, "undo 2").output,
            "{\"changed\": 1}\n");
  EXPECT_THAT(run({"world", "prune", "w", "--keep", "0s"}).output,
              HasSubstr(R"("dropped_steps": 2)"));
  Play play(as());
  EXPECT_EQ(play("history") + play("get 0 0 0"), R"({"steps": []}{"block": "snow"})");
}

TEST_F(Remembers, TurfCreepsTheSameAcrossAReopening) {
  constexpr const char* plant = "fill 0 0 0 10 0 8 dirt; set 5 0 4 grass; tp 20 0 20; wait 3";
  Play unbroken;
  unbroken(plant);
  Play{as()}(plant);
  Play reopened(as());
  for (int seconds = 0; seconds < 65; seconds += 5) {
    unbroken("wait 5");
    reopened("wait 5");
    ASSERT_TRUE(cells_of(unbroken, {{0, 0, 0}, {10, 0, 8}}) ==
                cells_of(reopened, {{0, 0, 0}, {10, 0, 8}}))
        << seconds;
  }
}

TEST_F(Remembers, AFileThatIsNoScriptIsRefusedAtItsFirstLongLine) {
  const Outcome outcome = run({"script", "/dev/zero", "--generator", "flat", "--keep-going"});
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.errors, HasSubstr("line 1: the line is longer than"));
}

TEST_F(Remembers, FormatVersion2OpensWhole) {
  const std::string fixture = SOURCE_FOLDER "/tests/fixtures/format_2";
  std::filesystem::copy_file(fixture + ".terrapin", folder / "old");
  run({"world", "export", "old", "old.txt"});
  EXPECT_EQ(read_file(folder / "old.txt"), read_file(fixture + ".txt"));
  ASSERT_EQ(run({"world", "import", fixture + ".txt", "new"}).status, 0);
  for (const char* name : {"old", "new"}) {
    EXPECT_EQ(run({"world", "check", name}).status, 0);
    Play play({.world = folder / name, .name = "ada"});
    EXPECT_THAT(play("entities"), AllOf(HasSubstr("turtle"), HasSubstr("ball")));
    EXPECT_EQ(play("time"), R"({"time": "17:30", "frozen": true})");
    EXPECT_THAT(play("who 40 0 0"), ContainsRegex(R"("what": "rollback".*"by": "bo")"));
    EXPECT_EQ(play("redo; get 3 3 3"), R"({"block": "glass"})");
    EXPECT_THAT(play("wait 2; get 12 0 10"), HasSubstr("water"));
    EXPECT_EQ(play("restore Upgraded; sign 0 0 -3"), R"({"text": "Été \"1\"\nмир"})");
    EXPECT_EQ(play("get 30 0 0") + play("dimension caverns; get 1 100 0"),
              R"({"block": "air"}{"block": "granite"})");
  }
}

}  // namespace

}  // namespace terrapin::test
