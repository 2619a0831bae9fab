// What release 0.1's program did, recorded in tests/api. Replies may only gain keys, and lists
// grow.
#include <nlohmann/json.hpp>
#include <sstream>

#include "client/commands/console.hpp"
#include "client/settings/settings_file.hpp"
#include "server/play.hpp"
#include "support/process.hpp"

namespace terrapin::test {
namespace {

using Json = nlohmann::json;

std::string recorded(const std::string& name) {
  return SOURCE_FOLDER "/tests/api/" + name;
}

// Without comments.
Words lines_of(const std::string& text) {
  Words lines;
  std::istringstream stream(text);
  for (std::string line; std::getline(stream, line);) {
    if (!line.empty() && !line.starts_with('#')) {
      lines.push_back(line);
    }
  }
  return lines;
}

Words words_of(const std::string& text) {
  std::istringstream stream(text);
  return {std::istream_iterator<std::string>(stream), {}};
}

// "*" stands for any value. A list of names may grow; any other keeps its length and order.
bool still_holds(const Json& now, const Json& then) {
  if (then.is_object()) {
    return std::ranges::all_of(then.items(), [&](const auto& entry) {
      return now.contains(entry.key()) && still_holds(now[entry.key()], entry.value());
    });
  }
  if (then.is_array() && !then.empty() && then[0].is_string()) {
    return std::ranges::all_of(then,
                               [&](const Json& name) { return std::ranges::count(now, name) > 0; });
  }
  if (then.is_array()) {
    return now.is_array() && std::ranges::equal(now, then, still_holds);
  }
  return then == "*" || now == then;
}

bool reply_holds(const std::string& now, const std::string& then) {
  return still_holds(Json::parse(now), Json::parse(then));
}

class Release01 : public testing::Test {
 protected:
  Outcome run(Words words) const {
    words.insert(words.begin(), {"env", "-C", folder.path, "SHELL=/bin/sh", PROGRAM});
    return run_program(words);
  }
  // The words after the first, of each line that starts with `kind`.
  static std::vector<Words> names(const std::string& kind) {
    std::vector<Words> found;
    for (const std::string& line : lines_of(read_file(recorded("names_0_1.txt")))) {
      if (line.starts_with(kind + " ")) {
        found.push_back(words_of(line.substr(kind.size())));
      }
    }
    EXPECT_FALSE(found.empty());
    return found;
  }

  TempFolder folder;
};

TEST_F(Release01, IsBrokenByALostKeyOrNameOrAChangedValue) {
  const std::string then = R"({"at": [1, 2], "names": ["a", "b"], "figure": "*"})";
  EXPECT_TRUE(
      reply_holds(R"({"at": [1, 2], "names": ["b", "c", "a"], "figure": 7, "new": 1})", then));
  EXPECT_FALSE(reply_holds(R"({"at": [1, 2], "names": ["a", "b"]})", then));
  EXPECT_FALSE(reply_holds(R"({"at": [1, 2], "names": ["a"], "figure": 7})", then));
  EXPECT_FALSE(reply_holds(R"({"at": [2, 1], "names": ["a", "b"], "figure": 7})", then));
}

TEST_F(Release01, ItsScriptGetsItsRepliesWithItsPack) {
  const Words commands = lines_of(read_file(recorded("console_0_1.txt")));
  const Words then = lines_of(read_file(recorded("console_0_1.jsonl")));
  const Outcome outcome = run({"script", recorded("console_0_1.txt"), "--generator", "flat",
                               "--pack", recorded("pack_0_1"), "--keep-going", "--allow-shell",
                               "--view", "64", "--size", "64x48", "--quality", "low"});
  const Words now = lines_of(outcome.output);
  EXPECT_EQ(outcome.status, 1);  // it ends with mistakes
  ASSERT_EQ(now.size(), then.size()) << outcome.errors;
  for (std::size_t i = 0; i < now.size(); ++i) {
    EXPECT_TRUE(reply_holds(now[i], then[i]))
        << commands[i] << "\nnow:  " << now[i] << "\nthen: " << then[i];
  }
}

TEST_F(Release01, ItsCommandLinesRun) {
  Outcome last{};
  for (const std::string& line : lines_of(read_file(recorded("runs_0_1.txt")))) {
    if (line.starts_with('{')) {
      EXPECT_TRUE(reply_holds(last.output, line)) << last.output;
    } else {
      last = run(words_of(line));
      EXPECT_EQ(last.status, 0) << line << '\n' << last.errors;
    }
  }
}

TEST_F(Release01, ItsCommandsSubcommandsFlagsAndViewsAreListed) {
  const Play play;
  const std::span<const CommandInfo> commands = play.console.commands();
  for (const Words& command : names("command")) {
    EXPECT_EQ(std::ranges::count(commands, command[0], &CommandInfo::name), 1) << command[0];
  }
  for (const Words& subcommand : names("subcommand")) {
    std::string help = run({subcommand[0], "--help"}).output;
    std::ranges::replace(help, ',', ' ');
    EXPECT_THAT(words_of(help), testing::IsSupersetOf(subcommand));
  }
  const Words views = words_of(run({"gazetteer", "--list"}).output);
  for (const Words& view : names("view")) {
    EXPECT_THAT(views, testing::Contains(view[0]));
  }
}

TEST_F(Release01, ItsSettingsTakeAllTheValuesThatTheyDid) {
  Words arguments{"gazetteer", "--list"};
  for (const Words& setting : names("setting")) {
    for (const std::string& value : std::span(setting).subspan(1)) {
      arguments.insert(arguments.end(), {"--set", setting[0] + "=" + value});
    }
  }
  const Outcome outcome = run(arguments);
  EXPECT_EQ(outcome.status, 0) << outcome.errors;
}

TEST_F(Release01, ItsSettingsFileIsReadWhole) {
  GameOptions options{.generator = "flat"};
  EXPECT_EQ(read_settings(recorded("settings_0_1.toml"), options.settings).size(), 0);
  Play play(options);
  std::string table;
  for (std::string line : lines_of(read_file(recorded("settings_0_1.toml")))) {
    std::erase(line, '"');
    if (line.starts_with('[')) {
      table = line.substr(1, line.size() - 2) + ".";
    } else {
      const std::size_t equals = line.find(" = ");
      EXPECT_EQ(Json::parse(play("setting " + table + line.substr(0, equals)))["value"],
                line.substr(equals + 3));
    }
  }
}

}  // namespace
}  // namespace terrapin::test
