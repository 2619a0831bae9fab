#include <sstream>

#include "client/commands/completion.hpp"
#include "server/play.hpp"
#include "terrapin/base/line_reader.hpp"

namespace terrapin::test {
namespace {

using namespace std::string_literals;

TEST(Console, RepliesInJson) {
  Play play;
  EXPECT_EQ(play("get 0 -1 0"), R"({"block": "grass"})");
  EXPECT_EQ(play("fill 3 -1 3 0 0 0 grass"), R"({"changed": 16})");
  EXPECT_EQ(play("set 9 0 9 oak_log[axis=x]; get 9 0 9"), R"({"block": "oak_log[axis=x]"})");
  EXPECT_THAT(play("block crystal"),
              testing::StartsWith(R"({"opaque": true, "solid": true, "emits": [8, 12, 15])"));
  EXPECT_EQ(play("set 20 0 0 crystal; light 22 0 0"), R"({"sky": 15, "block": [6, 10, 13]})");
  EXPECT_EQ(play("set 9 1 9 oak_leaves; surface 9 9"), R"({"y": -1, "biome": "plains"})");
  EXPECT_EQ(play("fill 7 -70 7 7 -1 7 water; surface 7 7"), R"({"y": -71, "biome": "plains"})");
  EXPECT_THAT(
      play("tp 999999999.25 3 -0.5; player"),
      HasSubstr(R"("position": [999999999.25, 3, -0.5], "grounded": false, "riding": null)"));
  EXPECT_THAT(play("settle"), HasSubstr(R"("pending": 0)"));
  EXPECT_EQ(play("save"), R"({"saved": true})");
  EXPECT_EQ(play("  # nothing"), "");
}

TEST(Console, FillsSixteenMillionCells) {
  Play play;
  EXPECT_EQ(play("fill 1 1 1 256 256 256 glass"), R"({"changed": 16777216})");
  EXPECT_EQ(play("get 256 256 256"), R"({"block": "glass"})");
}

TEST(Console, AMistakeIsNamedAndChangesNothing) {
  Play play;
  const std::string before = play("player");
  const std::initializer_list<std::pair<const char*, const char*>> mistakes{
      {"set 0 0 0 stoen", "unknown block 'stoen'; did you mean 'stone'?"},
      {"set 0 0 0 stone now", "too many words; write: set X Y Z BLOCK"},
      {"fill 0 0 0 0 768 0 stone", "y = 768 is outside the world"},
      {"fill 0 0 0 99999999999999999999 0 0 stone",
       "x = 99999999999999999999 is outside the world"},
      {"fill 0 0 0 1000000000 0 1000000000 stone", "at most 65536"},
      {"get 0 0", "too few words; write: get X Y Z"},
      {"get 0.5 0 0", "x must be a whole number, not 0.5"},
      {"tp 0 1,5 0", "write decimals with a point"},
      {"tp 0 nan 0", "not nan"},
      {"tp 1000000001 0 0", "outside the world"},
      {"look 10 91", "pitch must be from -90 to 90"},
      {"wait -1", "seconds must be from 0"},
      {"hold forward sideways", "unknown control 'sideways'"},
      {"time 25:00", "25:00"},
      {"setle", "did you mean 'settle'?"},
      {"shot \"a.png", "never closed"},
  };
  for (const auto& [command, message] : mistakes) {
    EXPECT_THAT(play.refusal(command), HasSubstr(message));
  }
  EXPECT_EQ(play("get 0 0 0"), R"({"block": "air"})");
  EXPECT_EQ(play("wait 1; player"), before);
}

TEST(Console, ReadsCommandsAsPeopleTypeThem) {
  EXPECT_EQ(Play()("/SET\t+1  2 3.0 Oak_Log[axis = X] # lying; get 1\u00A02 3"),
            R"({"block": "oak_log[axis=x]"})");
}

TEST(Console, ErrorsAreValidJsonWhateverWasTyped) {
  EXPECT_EQ(error_reply({"\"a\"\n\xFF"}, 3).json(),
            "{\"error\": \"\\\"a\\\"\\n\uFFFD\", \"line\": 3}");
}

TEST(LineReader, ReadsEveryEncodingAndEndingAlike) {
  for (const std::string& bytes : {"a\n\né🐢\n"s, "\uFEFFa\r\n\r\né🐢"s, "a\r\ré🐢\r"s,
                                   "\xFF\xFE\x61\0\r\0\n\0\n\0\xE9\0\x3D\xD8\x22\xDC"s,
                                   "\xFE\xFF\0\x61\0\n\0\n\0\xE9\xD8\x3D\xDC\x22\0\n"s}) {
    std::istringstream input(bytes);
    LineReader reader(input);
    for (const char* line : {"a", "", "é🐢"}) {
      EXPECT_EQ(reader.next(), line);
    }
    EXPECT_EQ(reader.next(), std::nullopt);
  }
}

TEST(Console, CompletesCommandsAndTheirWords) {
  Play play;
  const auto completed = [&](const char* line) { return complete_line(play.console, line).line; };
  EXPECT_EQ(completed("dim"), "dimension ");
  EXPECT_EQ(completed("dimension C"), "dimension caverns ");
  EXPECT_EQ(completed("set 1  2 3 oak_st"), "set 1  2 3 oak_stairs ");
  EXPECT_EQ(completed("hold forward sp"), "hold forward sprint ");
  EXPECT_EQ(completed("setting bo"), "setting body.");
  EXPECT_EQ(completed("nothing here"), "nothing here");
  EXPECT_THAT(complete_line(play.console, "fly ").choices, testing::ElementsAre("off", "on"));
  EXPECT_THAT(complete_line(play.console, "tp 1 ").choices,
              testing::ElementsAre("tp", "X Y Z|PLAYER"));
}

TEST(Replies, AreValuesForAScriptAndSentencesForAPlayer) {
  Play play;
  const auto sentence = [&](const char* line) {
    return must(play.console.run(line)).value().sentence;
  };
  EXPECT_EQ(sentence("fill 2 0 2 4 2 7 bricks"), "Filled 54 blocks");
  EXPECT_EQ(sentence("set 2 0 2 bricks"), "Nothing changed");
  EXPECT_EQ(sentence("set 2 0 2 glass"), "Set 1 block");
  EXPECT_EQ(sentence("get 2 0 2"), "2 0 2 holds glass");
  EXPECT_EQ(sentence("undo"), "Undid 1 block");
  EXPECT_EQ(sentence("time 18:30"), "It is 18:30");
  EXPECT_FALSE(must(play.console.run("# a comment")));
  const Reply reply{
      "", {{"a", Value()}, {"b", "\"\xFF"}, {"c", glm::dvec3(2, -0.0, 0.5)}, {"d", true}}};
  EXPECT_EQ(reply.json(), "{\"a\": null, \"b\": \"\\\"\uFFFD\", \"c\": [2, 0, 0.5], \"d\": true}");
}

}  // namespace
}  // namespace terrapin::test
