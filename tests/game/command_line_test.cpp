// The built program, from outside.
#include <csignal>

#include "support/check.hpp"
#include "support/process.hpp"

namespace terrapin::test {
namespace {

class CommandLine : public testing::Test {
 protected:
  // In the test's own folder, without a display.
  Words command(const Words& arguments, const std::string& variable = "A=B") const {
    Words words{"env",     "-C",   folder.path,       "-u",
                "DISPLAY", "-u",   "WAYLAND_DISPLAY", "XDG_DATA_HOME=" + folder / "data",
                variable,  PROGRAM};
    words.insert(words.end(), arguments.begin(), arguments.end());
    return words;
  }

  TempFolder folder;
  const Words script = command({"script", "-", "--world", "my wörld", "--generator", "flat"});
};

TEST_F(CommandLine, AScriptPrintsALineForEachCommandAndSavesAtTheEnd) {
  const Outcome built = run_program(script, "# a hut\n\nset 1 2 3 glass\ntp 4 5 6\n");
  EXPECT_EQ(built.output, "{\"changed\": 1}\n{}\n");
  EXPECT_EQ(built.status, 0);
  EXPECT_THAT(run_program(script, "get 1 2 3\nplayer").output,
              AllOf(HasSubstr("glass"), HasSubstr("[4, 5, 6]")));
}

TEST_F(CommandLine, TheGazetteerListsItsViewsAndDrawsTheSameBytesEachTime) {
  EXPECT_EQ(run_program(command({"gazetteer", "--list"})).output,
            "valley-noon\nvalley-dusk\nhorizon\ncoast\nshadow-forest\nshadow-yard\nglow-floor\n"
            "crystal-seam\ncave\nunderwater\nnight\ncottage\nhill-house\nhill-house-room\n"
            "waterfall\ncaverns\nturtle-meadow\ncompanions\nball-pit\nhands\nterminal-wall\n");
  for (const std::string threads : {"1", "5"}) {
    EXPECT_EQ(run_program(command({"gazetteer", "new/" + threads, "--only", "coast", "--size",
                                   "320x180", "--view", "1500", "--threads", threads}))
                  .output,
              "new/" + threads + "/coast.png\n");
  }
  EXPECT_EQ(run_program(command({"gazetteer", "out", "--only", "caves"})).status, 2);
  EXPECT_EQ(run_program(command({"gazetteer", "out", "--seed", "5"})).status, 2);
  EXPECT_FALSE(std::filesystem::exists(folder / "out"));
  EXPECT_EQ(run_program({"cmp", folder / "new/1/coast.png", folder / "new/5/coast.png"}).status, 0);
}

TEST_F(CommandLine, AScriptThatLooksAtTheLandFirstStillStartsAtTheSpawn) {
  const std::string lines = "get 0 0 0\nsurface 900 -40\nplayer";
  EXPECT_EQ(
      run_program({PROGRAM, "script", "-", "--seed", "2"}, lines).output,
      run_program({PROGRAM, "script", "-", "--seed", "2", "--world", folder / "w"}, lines).output);
}

TEST_F(CommandLine, AFailureEndsAScriptUnlessItIsToKeepGoing) {
  const std::string error = "{\"error\": \"unknown block 'xyzzy'\", \"line\": 2}\n";
  const Outcome stopped = run_program(script, "\nblock xyzzy\nfly on\n");
  EXPECT_EQ(stopped.output, error);
  EXPECT_EQ(stopped.status, 1);
  const Outcome went_on =
      run_program(command({"script", "--keep-going", "-"}), "\nblock xyzzy\nfly on\n");
  EXPECT_EQ(went_on.output, error + "{}\n");
  EXPECT_EQ(went_on.status, 1);
}

TEST_F(CommandLine, AnInterruptedScriptIsSavedWhetherIdleOrBusy) {
  for (const std::string then : {"", "wait 86400\nwait 86400\nwait 86400\n"}) {
    Process running(script);
    const std::string place = then.empty() ? "[1, 0, 1]" : "[2, 0, 2]";
    running.send((then.empty() ? "tp 1 0 1\n" : "tp 2 0 2\n") + then);
    running.next_line();
    running.signal(then.empty() ? SIGINT : SIGTERM);
    EXPECT_EQ(running.finish(), 1);
    EXPECT_THAT(run_program(script, "player").output, HasSubstr(place));
  }
}

TEST_F(CommandLine, RepliesThatCannotBeWrittenAreAFailure) {
  EXPECT_EQ(run_program({"sh", "-c", "'" PROGRAM "' script - >/dev/full"}, "stats").status, 1);
}

TEST_F(CommandLine, AMapNeedsNoGpuAndShowsItsProgress) {
  const Outcome outcome = run_program(
      command({"map", "-o", "m.png", "--center", "-900,5", "--radius", "20000", "--size", "64x48"},
              "VK_ICD_FILENAMES=none"));
  EXPECT_EQ(outcome.status, 0);
  EXPECT_THAT(outcome.errors, HasSubstr("#] 100%"));
  EXPECT_TRUE(read_file(folder / "m.png").starts_with("\x89PNG"));
}

TEST_F(CommandLine, WhenGpuMemoryIsShortItLowersDetailAndSaysSo) {
  const Outcome outcome =
      run_program(command({"shot", "-o", "a.png", "--size", "160x90", "--set",
                           "render.mesh_budget=12", "--set", "render.validate=true"}));
  EXPECT_EQ(outcome.status, 0);
  EXPECT_THAT(outcome.errors, HasSubstr("detail has been lowered"));
}

TEST_F(CommandLine, WrongUsageIsNamedAndCreatesNothing) {
  const std::initializer_list<std::pair<Words, const char*>> mistakes{
      {{"plya"}, "did you mean 'play'?"},
      {{"--colour"}, "--colour"},
      {{"play", "--generator", "moon"}, "'moon'"},
      {{"play", "--view", "5"}, "view must be from 32 to 65000"},
      {{"play", "--view", "65001"}, "view must be from 32 to 65000"},
      {{"play", "--quality", "ultra"}, "low, medium, high"},
      {{"map", "-o", "a.png", "--radius", "0"}, "from 1 to 1000000"},
      {{"play", "--size", "100000x5"}, "100000x5"},
      {{"play", "--set", "player.jump_hieght=3"}, "did you mean 'player.jump_height'?"},
      {{"play", "--set", "view"}, "KEY=VALUE"},
      {{"shot"}, "--output"},
      {{"shot", "-o", "a.jpg"}, ".png"},
      {{"shot", "-o", "a.png", "--pos", "-1,9000,0"}, "outside the world"},
      {{"shot", "-o", "a.png", "--look", "5"}, "YAW,PITCH"},
  };
  for (const auto& [arguments, message] : mistakes) {
    Words words = command(arguments);
    words.insert(words.end(), {"--world", "w"});
    const Outcome outcome = run_program(words);
    EXPECT_EQ(outcome.status, 2) << message;
    EXPECT_THAT(outcome.errors, HasSubstr(message));
  }
  EXPECT_THAT(run_program(command({"script", "absent.txt", "--world", "w"})).errors,
              HasSubstr("'absent.txt': No such file"));
  EXPECT_TRUE(std::filesystem::is_empty(folder.path));
}

TEST_F(CommandLine, WithoutADisplayTheFirstViewGoesToAFile) {
  const Outcome outcome = run_program(command({"--view", "48", "--size", "160x90"}));
  EXPECT_EQ(outcome.status, 0);
  EXPECT_THAT(outcome.errors, HasSubstr("no display"));
  EXPECT_TRUE(read_file(folder / "terrapin.png").starts_with("\x89PNG"));
  EXPECT_TRUE(std::filesystem::exists(folder / "data/terrapin/worlds/world.terrapin"));
}

TEST_F(CommandLine, AShotIsWhatAScriptSeesFromThere) {
  const Words small{"--view", "48", "--size", "160x90", "--set", "render.validate=true"};
  Words shot =
      command({"shot", "-o", "a.png", "--pos", "-5,300,2", "--look", "-30,-70", "--time", "17:00"});
  Words scripted = command({"script", "-", "--threads", "1", "--simd", "scalar"});
  shot.insert(shot.end(), small.begin(), small.end());
  scripted.insert(scripted.end(), small.begin(), small.end());
  EXPECT_EQ(run_program(shot).status, 0);
  EXPECT_EQ(run_program(scripted, "tp -5 300 2\nlook -30 -70\ntime 17:00\nshot \"b c.png\"").status,
            0);
  EXPECT_TRUE(read_file(folder / "a.png") == read_file(folder / "b c.png"));
}

TEST_F(CommandLine, WithoutADriverItSaysWhatToInstallAndScriptsStillSettle) {
  const std::string no_driver = "VK_ICD_FILENAMES=" + folder / "none.json";
  const Outcome outcome = run_program(command({"shot", "-o", "a.png"}, no_driver));
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.errors, HasSubstr("mesa-vulkan-drivers"));
  EXPECT_EQ(run_program(command({"script", "-", "--view", "48"}, no_driver), "settle").status, 0);
}

TEST_F(CommandLine, ASecondProgramIsRefusedAndAKillLosesNoSave) {
  for (int round = 0; round < 8; ++round) {
    Process first(script);
    first.send("set " + std::to_string(round) + " 50 0 bricks\nsave\n");
    first.next_line();
    ASSERT_EQ(first.next_line(), R"({"saved": true})");
    const Outcome second = run_program(script);
    EXPECT_EQ(second.status, 1);
    EXPECT_THAT(second.errors, HasSubstr("another program"));
    for (int i = 0; i < 30; ++i) {
      first.send(i % 2 == 0 ? "fill 0 0 0 90 9 90 sand\nsave\n" : "fill 0 0 0 90 9 90 air\nsave\n");
    }
    for (int i = 0; i <= round; ++i) {
      first.next_line();
    }
    first.signal(SIGKILL);
  }
  const Outcome after = run_program(script, "fill 0 50 0 7 50 0 bricks\nfill 0 0 0 90 9 90 air");
  EXPECT_THAT(after.output, testing::MatchesRegex(".\"changed\": 0.\n.\"changed\": (0|82810).\n"));
}

TEST_F(CommandLine, TheChosenGpuIsTriedFirstAndThenTheNext) {
  const auto errors = [&](const std::string& fault, const std::string& device) {
    Words words = command({"shot", "-o", "a.png", "--generator", "flat", "--view", "32", "--size",
                           "16x16", "--quality", "low", "--set", "render.device=" + device},
                          "BROKEN_GPU=" + fault);
    words.insert(words.begin(), {"env", "LD_PRELOAD=" FAULTY_GPU});
    const Outcome outcome = run_program(words);
    EXPECT_EQ(outcome.status, 0);
    return outcome.errors;
  };
  for (const char* device : {"auto", "discrete", "2", "aCME"}) {
    EXPECT_THAT(errors("start", device), HasSubstr("because Acme 9000 failed"));
  }
  EXPECT_THAT(errors("old", "auto"),
              HasSubstr("because Acme 9000 has a driver older than Vulkan 1.3"));
  EXPECT_EQ(errors("start", "1"), "");
  EXPECT_THAT(errors("start", "Zenith"),
              AllOf(HasSubstr("no device matches 'Zenith' (the devices are #1 "),
                    HasSubstr(", #2 Acme 9000)")));
}

TEST_F(CommandLine, WhatATerminalWouldActOnIsEscaped) {
  const Outcome outcome = run_program(script, "set 0 0 0 a\x1B]0;b\a\xC2\x9Bé\n");
  EXPECT_THAT(outcome.errors, HasSubstr(R"('a\u001b]0;b\u0007\u009bé')"));
  EXPECT_THAT(outcome.output, HasSubstr(R"(\u009bé)"));
  EXPECT_THAT(run_program(command({"info", "a\xFF"})).errors, HasSubstr(R"(a\xff)"));
}

TEST_F(CommandLine, ResultsThatCannotBeWrittenAreAFailure) {
  run_program(script);
  for (const Words& arguments :
       {Words{"world", "info", "my wörld"}, Words{"world", "check", "my wörld"},
        Words{"gazetteer", "--list"}, Words{"--help"}}) {
    Words words = command(arguments);
    words.insert(words.begin(), {"sh", "-c", R"("$@" >/dev/full)", "sh"});
    const Outcome outcome = run_program(words);
    EXPECT_EQ(outcome.status, 1) << arguments[0];
    EXPECT_THAT(outcome.errors, HasSubstr("cannot write"));
  }
}

}  // namespace
}  // namespace terrapin::test
