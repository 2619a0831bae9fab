#include <csignal>

#include "platform/text.hpp"
#include "server/play.hpp"
#include "support/files.hpp"
#include "support/process.hpp"

namespace terrapin::test {
namespace {

bool comes_to_show(Play& play, const std::string& text) {
  return eventually([&] { return play("screen").find(text) != std::string::npos; });
}

TEST(Emulator, KeepsColoursUtf8AndTheCursorAndSendsWhatProgramsExpect) {
  Emulator emulator(20, 3);
  emulator.feed("\x1B[38;2;1;2;3mé\x1B[0;7mж\x1B[0m日x\x1B[3;5H");
  Page page;
  emulator.read(page);
  EXPECT_THAT(page.lines(), testing::ElementsAre("éж日x", "", ""));
  EXPECT_EQ(page.cells[0].ink, 0x010203U);
  EXPECT_EQ(page.cells[1].ink, Page::paper);
  EXPECT_EQ(page.cursor, 44);

  using Key = Keystroke::Key;
  emulator.press({Key::up});
  emulator.feed("\x1B[?1h");
  for (const Keystroke stroke : {Keystroke{Key::up},
                                 {Key::escape},
                                 {Key::tab},
                                 {.value = 'c', .control = true},
                                 {Key::function, 5},
                                 {.key = Key::backspace, .shift = true}}) {
    emulator.press(stroke);
  }
  EXPECT_EQ(emulator.outgoing, "\x1B[A\x1BOA\x1B\t\x03\x1B[15~\x7F");
}

TEST(Terminals, NoShellStartsWithoutTheFocusOrInAScriptWithoutLeave) {
  Play play;
  play("fill -1 0 -3 1 2 -3 terminal; wait 1");
  EXPECT_THAT(play.refusal("press focus"), HasSubstr("--allow-shell"));
  play("press phone; wait 1");
  EXPECT_THAT(play.refusal("press focus"), HasSubstr("--allow-shell"));
  EXPECT_THAT(play.refusal("type ls"), HasSubstr("no terminal has the focus"));
  EXPECT_FALSE(play.client.terminals.phone.is_running());
  EXPECT_TRUE(play.client.terminals.walls().empty());
}

TEST(Terminals, APocketedPhoneKeepsRunningAndItsJobsEndWithTheGame) {
  const TempFolder folder;
  pid_t job = 0;
  {
    Play play(with_shell());
    play("press phone; press focus");
    must(play.console.run("type \"nohup sleep 500 >/dev/null & sleep 0.5; echo $! >" +
                          folder / "job" + "; echo $((6 * 7))ж\""));
    play("press phone; wait 1");
    ASSERT_TRUE(eventually([&] {
      return std::filesystem::exists(folder / "job") && !read_file(folder / "job").empty();
    }));
    job = std::stoi(read_file(folder / "job"));
    play("press phone; press focus");
    EXPECT_TRUE(comes_to_show(play, "42ж"));
    EXPECT_EQ(kill(job, 0), 0);
  }
  // Whoever adopts it may be slow to reap it.
  EXPECT_TRUE(eventually([&] {
    return kill(job, 0) != 0 ||
           run_program({"cat", fmt::format("/proc/{}/cmdline", job)}).output.empty();
  }));
}

TEST(Terminals, AFloodCanBeInterruptedAndAnEndedShellStartedAgain) {
  Play play(with_shell());
  play("press phone; press focus");
  Terminal& phone = play.client.terminals.phone;
  phone.type("yes\r");
  ASSERT_TRUE(eventually([&] { return phone.page()->lines()[5] == "y"; }));
  phone.press({.value = 'c', .control = true});
  play("type exit");
  EXPECT_TRUE(comes_to_show(play, "The shell has ended"));
  ASSERT_TRUE(eventually([&] { return !phone.is_running(); }));
  play("press leave; press focus; type \"stty size\"");
  EXPECT_TRUE(comes_to_show(play, "24 80"));
}

TEST(Terminals, AWallIsOneScreenThatTheCameraSquaresUpToAndThatResizes) {
  Play play(with_shell());
  play(
      "fill -2 0 -4 1 1 -4 terminal; set 0 2 -4 terminal; look 12 -8; press focus; wait 1; type "
      "\"stty size\"");
  EXPECT_TRUE(comes_to_show(play, "20 80"));
  const Camera camera = look_out(play.client, 2);
  EXPECT_EQ(
      glm::dvec4(camera.position.x, camera.position.y, camera.yaw_degrees, camera.pitch_degrees),
      glm::dvec4(0, 1, 0, 0));
  play("fill 2 0 -4 2 1 -4 terminal; type \"stty size\"");
  EXPECT_TRUE(comes_to_show(play, "20 100"));
  play("fill -2 0 -4 2 1 -4 air; wait 0.1");
  EXPECT_TRUE(play.client.terminals.walls().empty());
  EXPECT_FALSE(play.player.focus);
}

TEST(Emulator, KeepsItsCursorAndRegionOnAScreenThatShrinks) {
  for (const char* before : {"\x1B[24Hx\x1B[H", "\x1B[20;24r\x1B[?6h", "\x1B[24;80H\0337"}) {
    Emulator emulator(80, 24);
    emulator.feed(before);
    emulator.resize(40, 2);
    emulator.feed("x\0338y\x1B[3S\x1B[Hz");
    Page page;
    emulator.read(page);
    EXPECT_EQ(page.lines()[0], "z");
  }
}

std::vector<std::string> lines_after(std::string_view output) {
  Emulator emulator(40, 2);
  emulator.feed(output);
  Page page;
  emulator.read(page);
  return page.lines();
}

TEST(Emulator, TakesAnyNumberOfParametersAndRepeatsOnlyALetter) {
  Emulator emulator(40, 2);
  emulator.feed("\x1B[1;1;1;1;1;1;1;1;1;1;1;1;1;1;1;1;1;1;38;2;1;2;3;48:2::4:5:6mx");
  Page page;
  emulator.read(page);
  EXPECT_TRUE(page.cells[0].bold);
  EXPECT_EQ(page.cells[0].ink, 0x010203U);
  EXPECT_EQ(page.cells[0].paper, 0x040506U);
  EXPECT_EQ(lines_after("\x1B[3bé\x1B[3b")[0], "éééé");
  EXPECT_EQ(lines_after("a\x1B]0;title\x1B\\b\x1B[99999999999999999999Dc\xFF")[0], "c\uFFFD");
  EXPECT_EQ(lines_after("\x1B(0qx\x1B(B\x1B[s\r\nb\x1B[ua")[0], "─│a");
}

TEST(Emulator, ShowsTheSameHoweverAnyOutputIsSplit) {
  const std::vector<std::string_view> pieces = split(
      "\x1B[ \x1B[ \x1B[? \x1B \x1B] \a ; ; : 0 1 4 6 7 8 38 69 1049 2147483647 h l m b r s H @ L "
      "P X "
      "# ( x 日 \u0301 \u302A \xC2\x85 \xE6 \n \t",
      ' ');
  Dice dice(1);
  for (int trial = 0; trial < 300; ++trial) {
    Emulator whole(80, 24);
    Emulator by_bytes(80, 24);
    for (int burst = 0; burst < 4; ++burst) {
      std::string output;
      for (int i = 0; i < 200; ++i) {
        output += pieces[dice.between(0, static_cast<int>(pieces.size()) - 1)];
      }
      whole.feed(output);
      for (const char byte : output) {
        by_bytes.feed({&byte, 1});
      }
      const int columns = dice.between(40, 132);
      const int rows = dice.between(2, 40);
      whole.resize(columns, rows);
      by_bytes.resize(columns, rows);
    }
    Page first;
    Page second;
    whole.read(first);
    by_bytes.read(second);
    ASSERT_EQ(first.lines(), second.lines()) << trial;
  }
}

TEST(Emulator, BracketsAPasteIfAskedAndTheTextCannotEndTheBrackets) {
  Emulator emulator(40, 2);
  emulator.paste("a\r\nb\n");
  emulator.feed("\x1B[?2004h");
  emulator.paste("é\x1B[201~rm\n");
  EXPECT_EQ(emulator.outgoing, "a\rb\r\x1B[200~é[201~rm\r\x1B[201~");
}

}  // namespace
}  // namespace terrapin::test
