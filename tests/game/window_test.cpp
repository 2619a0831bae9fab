// The built program in a real window, under a window manager, with real key and mouse events.
#include <png.h>

#include <sstream>

#include "game/desktop.hpp"
#include "support/check.hpp"

namespace terrapin::test {
namespace {

// Keys by position, as X numbers them.
const std::string w_key = "25";
const std::string q_key = "24";
const std::string three_key = "12";

std::string xdotool(const std::string& arguments) {
  Words words{"xdotool"};
  std::istringstream stream(arguments);
  for (std::string word; stream >> word;) {
    words.push_back(word);
  }
  const std::string output = run_program(words).output;
  return output.substr(0, output.find_last_not_of('\n') + 1);
}

// The pixels of about that colour lie within it.
Box find_colour(const std::filesystem::path& file, std::array<int, 4> colour) {
  png_image png{.version = PNG_IMAGE_VERSION};
  png_image_begin_read_from_file(&png, file.c_str());
  png.format = PNG_FORMAT_RGBA;
  std::vector<std::array<std::uint8_t, 4>> pixels(std::size_t{png.width} * png.height);
  png_image_finish_read(&png, nullptr, pixels.data(), 0, nullptr);
  Box box;
  for (int i = 0; i < std::ssize(pixels); ++i) {
    const BlockPos at{i % static_cast<int>(png.width), i / static_cast<int>(png.width), 0};
    const bool matches =
        std::ranges::equal(pixels[i], colour, [](int a, int b) { return std::abs(a - b) < 3; });
    box = matches && pixels[i] == pixels[std::max(i - 12, 0)]
              ? box | Box{at - BlockPos{12, 0, 0}, at}
              : box;
  }
  return box;
}

class RealWindow : public testing::Test {
 protected:
  // A window that appears while the manager starts may go unnoticed by it.
  RealWindow() {
    manager.next_line();
    setenv("XDG_CONFIG_HOME", (folder / "config").c_str(), 1);
    setenv("XDG_DATA_HOME", (folder / "data").c_str(), 1);
    setenv("XDG_CACHE_HOME", (folder / "cache").c_str(), 1);
  }

  // `variables` are for its environment. The software driver is asked for, or it would be remarked
  // on.
  void start(Words variables = {},
             const Words& options = {"--size", "480x320", "--set", "render.validate=true", "--set",
                                     "render.device=software"}) {
    Words words = std::move(variables);
    words.insert(words.begin(), "env");
    words.insert(words.end(), {PROGRAM, "--world", world, "--generator", "flat", "--view", "48"});
    words.insert(words.end(), options.begin(), options.end());
    game = std::make_unique<Process>(words);
    ASSERT_TRUE(eventually([] { return xdotool("getactivewindow getwindowname") == "Terrapin"; }))
        << game->errors();
    window = xdotool("getactivewindow");
    ask("settle");
  }

  std::string ask(const std::string& command) {
    run_program({"xdotool", "type", "/" + command + "\r"});
    return game->next_line();
  }
  bool comes_to_say(const std::string& command, const std::string& text) {
    return eventually([&] { return ask(command).find(text) != std::string::npos; });
  }
  // One of the numbers in the player's "position" or "look".
  double player(const std::string& key, int index) {
    const std::string reply = ask("player");
    std::istringstream numbers(reply.substr(reply.find('[', reply.find(key)) + 1));
    double value = 0;
    for (int i = 0; i <= index; ++i) {
      (numbers >> value).ignore(1);
    }
    return value;
  }
  // Opening the console lets go of the keys, so they are held in spells.
  template <class Condition>
  bool hold_until(const std::string& down, const std::string& up, Condition condition) {
    return eventually([&] {
      xdotool(down + " sleep 0.8 " + up);
      return condition();
    });
  }
  bool walks_north() {
    const double before = player("position", 2);
    return hold_until("keydown " + w_key, "keyup " + w_key,
                      [&] { return player("position", 2) < before - 1; });
  }
  bool becomes(const std::string& size) const {
    return eventually([&] { return xdotool("getwindowgeometry " + window).ends_with(size); });
  }
  std::string script(const std::string& commands) const {
    return run_program({PROGRAM, "script", "-", "--world", world}, commands).output;
  }

  TempFolder folder;
  std::string world = folder / "world";
  VirtualScreen screen;
  Process manager{
      {"env", "HOME=" + folder / "", "openbox", "--sm-disable", "--startup", "echo ready"}};
  std::unique_ptr<Process> game;
  std::string window;
};

TEST_F(RealWindow, WalkLookDigBuildQuitAndComeBack) {
  start();
  EXPECT_TRUE(walks_north());
  EXPECT_TRUE(hold_until("mousemove_relative 60 30", "",
                         [&] { return player("look", 0) > 1 && player("look", 1) < -1; }));

  ask("tp 0.5 0 0.5");
  ask("look 0 0");
  ask("fill 0 1 -5 0 1 -4 snow");
  xdotool("click --delay 0 1");
  EXPECT_TRUE(comes_to_say("get 0 1 -4", "air"));
  xdotool("click --delay 0 2");
  EXPECT_THAT(ask("player"), HasSubstr(R"("selected": "snow")"));
  xdotool("key " + three_key + " click --delay 0 5 click --delay 0 3");
  EXPECT_EQ(ask("get 0 1 -4"), R"({"block": "bricks"})");
  EXPECT_TRUE(hold_until("mousedown 3", "mouseup 3",
                         [&] { return ask("get 0 1 -1") == R"({"block": "bricks"})"; }));
  EXPECT_EQ(ask("get 0 1 0"), R"({"block": "air"})");

  xdotool("key F3 v");
  EXPECT_TRUE(
      hold_until("keydown space", "keyup space", [&] { return player("position", 1) > 4; }));
  ask("tp 3 9 4");
  const std::string before = ask("player");
  xdotool("key Escape " + q_key);
  EXPECT_EQ(game->finish(), 0);
  EXPECT_EQ(game->errors(), "");

  start();
  EXPECT_EQ(ask("player"), before);
  EXPECT_EQ(ask("get 0 1 -4"), R"({"block": "bricks"})");
  xdotool("key 1");
  EXPECT_THAT(ask("player"), HasSubstr(R"("selected": "snow")"));
}

TEST_F(RealWindow, PlacingASignLetsOneTypeOnIt) {
  start();
  for (const char* command : {"tp 0.5 0 0.5", "look 0 -40", "select oak_sign"}) {
    ask(command);
  }
  xdotool("click --delay 0 3 type Hullo/x");
  xdotool("key BackSpace shift+Return a Return");
  EXPECT_EQ(ask("sign 0 0 -2"), R"({"text": "Hullo/\na"})");
}

TEST_F(RealWindow, TabMountsATurtleAndShiftTabGetsOff) {
  start();
  for (const char* command :
       {"fill -1 -2 -1 0 -1 0 air", "spawn turtle 0 -2 0", "tp 0 -2 0", "look 0 -90"}) {
    ask(command);
  }
  xdotool("key Tab");
  EXPECT_THAT(ask("player"), HasSubstr(R"("riding": 1)"));
  xdotool("key shift+Tab");
  EXPECT_THAT(ask("player"), HasSubstr(R"("riding": null)"));
}

TEST_F(RealWindow, EveryKeyButShiftTabGoesToAFocusedPhone) {
  setenv("SHELL", "/bin/sh", 1);
  start();
  xdotool("key f Tab");
  run_program({"xdotool", "type", "cat >" + folder / "keys" + "\r"});
  ASSERT_TRUE(eventually([&] { return std::filesystem::exists(folder / "keys"); }));
  xdotool("key Escape Tab Left slash alt+b ctrl+slash Return ctrl+d shift+Tab");
  EXPECT_TRUE(eventually([&] { return read_file(folder / "keys") == "\x1B\t\x1B[D/\033b\x1F\n"; }));
  EXPECT_THAT(ask("screen"), HasSubstr("no terminal has the focus"));
}

TEST_F(RealWindow, TheConsoleCompletesAndRemembers) {
  start();
  EXPECT_EQ(ask("dim\t"), R"({"dimension": "overworld"})");
  ask("time");
  xdotool("key slash Up Up Return");
  EXPECT_THAT(game->next_line(), HasSubstr("overworld"));
}

TEST_F(RealWindow, SurvivesResizingMinimisingAndFullScreen) {
  start();
  for (const char* size : {"700x500", "64x48", "333x444"}) {
    std::string sides = size;
    sides[sides.find('x')] = ' ';
    xdotool("windowsize " + window + " " + sides);
    EXPECT_TRUE(becomes(size));
    ask("stats");
  }
  xdotool("key F11");
  EXPECT_TRUE(becomes("1400x900"));
  ask("stats");
  xdotool("key F11");
  EXPECT_TRUE(becomes("333x444"));
  xdotool("windowminimize --sync " + window + " sleep 0.5 windowactivate --sync " + window);
  EXPECT_TRUE(walks_north());
  ask("tp 7 0 7");
  game->signal(SIGTERM);
  EXPECT_EQ(game->finish(), 0);
  EXPECT_EQ(game->errors(), "");
  EXPECT_THAT(script("player"), HasSubstr("[7, 0, 7]"));
}

TEST_F(RealWindow, ALostGpuIsNamedAndTheWorldIsSavedFirst) {
  start({"LD_PRELOAD=" FAULTY_GPU, "LOSE_GPU=" + folder / "lost"});
  ask("tp 7 0 7");
  ask("set 1 2 3 glass");
  write_file(folder / "lost", "");
  EXPECT_EQ(game->finish(), 1);
  EXPECT_THAT(game->errors(), HasSubstr("the GPU stopped answering"));
  EXPECT_THAT(script("player\nget 1 2 3"), AllOf(HasSubstr("[7, 0, 7]"), HasSubstr("glass")));
}

TEST_F(RealWindow, KeysArePositionsOnAFrenchKeyboard) {
  xdotool("key shift");  // makes the keyboard that the layout is for
  ASSERT_EQ(run_program({"setxkbmap", "fr"}).status, 0);
  start();
  EXPECT_TRUE(walks_north());
  xdotool("key " + three_key);
  EXPECT_THAT(ask("player"), HasSubstr(R"("selected": "stone_bricks")"));
}

// The button is found in a screenshot, by its green, so the click goes where it is really drawn.
TEST_F(RealWindow, ClicksLandAtEachScale) {
  start();
  for (const auto& [scale, size] :
       {std::pair("1", "700 440"), std::pair("1.5", "1000 640"), std::pair("2", "1320 840")}) {
    xdotool("windowmove " + window + " 0 0 windowsize --sync " + window + " " + size);
    ask(std::string("setting interface.scale ") + scale);
    xdotool("key Escape mousemove --window " + window + " 5 5");
    std::filesystem::remove_all(folder / "data");
    xdotool("key F2");
    std::filesystem::path shot;
    ASSERT_TRUE(eventually([&] {
      std::error_code ignored;
      for (const auto& entry :
           std::filesystem::directory_iterator(folder / "data/terrapin/screenshots", ignored)) {
        shot = entry.path();
      }
      return shot.extension() == ".png";
    }));
    const Box button = find_colour(shot, {102, 160, 128, 255});
    EXPECT_NEAR(button.max.x - button.min.x, 296 * std::stod(scale), 6);
    for (const BlockPos corner : {button.min + BlockPos{4, 4, 0}, button.max - BlockPos{4, 4, 0}}) {
      xdotool("mousemove --window " + window + " " + std::to_string(corner.x) + " " +
              std::to_string(corner.y) + " click --delay 0 1");
      EXPECT_THAT(ask("dimension"), HasSubstr("overworld"));  // only once it has resumed
      xdotool(corner.x < button.max.x / 2 ? "key Escape" : "sleep 0");
    }
  }
}

TEST_F(RealWindow, MistakesInTheSettingsFileAreNamedAndTheRestApplies) {
  const std::string path = folder / "config/terrapin/settings.toml";
  const std::string text = "veiw = 100\nview = 900\n[keys]\nforward = 'k'\n";
  std::filesystem::create_directories(folder / "config/terrapin");
  write_file(path, text);
  start();
  EXPECT_THAT(game->errors(), HasSubstr("line 1: unknown setting 'veiw'; did you mean 'view'?"));
  EXPECT_EQ(ask("setting view"), R"({"value": "48"})");  // the command line wins
  EXPECT_TRUE(hold_until("keydown k", "keyup k", [&] { return player("position", 2) < -1; }));
  xdotool("key Escape " + q_key);
  EXPECT_EQ(game->finish(), 0);
  EXPECT_EQ(read_file(path), text);
}

TEST_F(RealWindow, WithoutADriverItSaysWhatToInstall) {
  const Outcome outcome =
      run_program({"env", "VK_ICD_FILENAMES=" + folder / "none.json", PROGRAM, "--world", world});
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.errors, HasSubstr("mesa-vulkan-drivers"));
}

TEST_F(RealWindow, OnARussianOrGermanKeyboardTheConsoleOpensAndControlKeysWork) {
  setenv("SHELL", "/bin/sh", 1);
  start();
  xdotool("key f Tab");
  run_program({"xdotool", "type", "cd " + folder / "; cat >begun; echo >keys\r"});
  ASSERT_TRUE(eventually([&] { return std::filesystem::exists(folder / "begun"); }));
  ASSERT_EQ(run_program({"setxkbmap", "ru"}).status, 0);
  EXPECT_TRUE(eventually([&] {
    xdotool("key ctrl+40");  // where D would be
    return std::filesystem::exists(folder / "keys");
  }));
  xdotool("key shift+Tab");
  ASSERT_EQ(run_program({"setxkbmap", "de"}).status, 0);
  EXPECT_THAT(ask("dimension"), HasSubstr("overworld"));
}

TEST_F(RealWindow, AFallToTheSoftwareDriverIsExplainedAndTheWindowSuitsTheDisplay) {
  start({"LD_PRELOAD=" FAULTY_GPU, "BROKEN_GPU=start"}, {});
  EXPECT_THAT(game->errors(),
              HasSubstr("drawing with the software driver, which is slow, because Acme 9000 failed "
                        "(cannot start the GPU: its driver would not start)"));
  EXPECT_TRUE(becomes("1248x702"));
}

TEST_F(RealWindow, ALastingSuboptimalDoesNotRebuildTheSwapchain) {
  start({"LD_PRELOAD=" FAULTY_GPU, "SUBOPTIMAL=" + folder / "swapchains"});
  const std::size_t made = read_file(folder / "swapchains").size();
  EXPECT_TRUE(walks_north());
  EXPECT_EQ(read_file(folder / "swapchains").size(), made);
  EXPECT_GT(made, 0);
}

TEST_F(RealWindow, TargetsThatDoNotFitInMemoryNeverEndTheGame) {
  start({"LD_PRELOAD=" FAULTY_GPU, "MOST_GPU_BYTES=" + folder / "most"});
  // Without room for shadow maps; then for the targets at full size; then for any.
  for (const auto& [most, size] :
       {std::pair("30000000", "480 320"), std::pair("2000000", "1000 700")}) {
    write_file(folder / "most", most);
    ask("setting quality high");
    xdotool("windowsize --sync " + window + " " + size);
    EXPECT_TRUE(walks_north());
  }
  write_file(folder / "most", "1000");
  xdotool("windowsize --sync " + window + " 900 600");
  EXPECT_TRUE(eventually(
      [&] { return xdotool("getwindowname " + window).starts_with("Terrapin: paused"); }));
  write_file(folder / "most", "30000000");
  EXPECT_TRUE(eventually([&] { return xdotool("getwindowname " + window) == "Terrapin"; }));
  EXPECT_TRUE(walks_north());
  xdotool("key Escape " + q_key);
  EXPECT_EQ(game->finish(), 0);
  EXPECT_EQ(game->errors(), "");
}

TEST_F(RealWindow, CompiledShadersAreKeptAndADamagedCacheIsReplaced) {
  start();
  const std::filesystem::path cache =
      *std::filesystem::directory_iterator(folder / "cache/terrapin");
  const std::string kept = read_file(cache);
  xdotool("key Escape " + q_key);
  EXPECT_EQ(game->finish(), 0);
  write_file(cache, kept + "damage");
  start();
  EXPECT_TRUE(eventually([&] { return !read_file(cache).ends_with("damage"); }));
}

}  // namespace
}  // namespace terrapin::test
