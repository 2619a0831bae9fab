#include "client/settings/settings_file.hpp"
#include "server/play.hpp"
#include "support/files.hpp"

namespace terrapin::test {
namespace {

class SettingsFile : public testing::Test {
 protected:
  std::string mistakes_in(std::string_view text) {
    write_file(path, text);
    std::string all;
    for (const Error& mistake : read_settings(path, settings)) {
      all += mistake.message.substr(path.size() + 2) + "\n";
    }
    return all;
  }

  TempFolder folder;
  std::string path = folder / "settings.toml";
  Settings settings;
};

TEST_F(SettingsFile, EachMistakeIsNamedWithItsLineAndTheRestApplies) {
  const std::string text =
      "view = 5\nquality = high\n[player]\nbobing = 1\nfield_of_view = 90\njump_height = "
      "1,5\n[sound]\nvolume = 0.25\n[keys]\njump = [\n";
  EXPECT_THAT(
      mistakes_in(text),
      AllOf(HasSubstr("line 1: view must be from 32"),
            HasSubstr("line 2: cannot read 'quality = high': that is no number"),
            HasSubstr("line 4: unknown setting 'player.bobing'; did you mean 'player.bobbing'?"),
            HasSubstr("line 6: cannot read 'jump_height = 1,5': write decimals with a point"),
            HasSubstr("line 10")));
  EXPECT_EQ(settings.field_of_view_degrees, 90);
  EXPECT_EQ(settings.volume, 0.25);
  EXPECT_THAT(error_of(write_settings(path, {{"view", "100"}})), HasSubstr("line 1"));
  EXPECT_EQ(read_file(path), text);
}

TEST_F(SettingsFile, ReadsTheSameHoweverItWasSaved) {
  using namespace std::string_literals;
  for (const std::string& text : {"\xEF\xBB\xBFview = 99"s, "\tVIEW\t=  99 \r\n\r\n"s,
                                  "\xFF\xFEv\0i\0e\0w\0=\0009\0009\0"s, "view = '99' # far"s}) {
    settings = {};
    EXPECT_EQ(mistakes_in(text), "");
    EXPECT_EQ(settings.view_metres, 99);
  }
}

TEST_F(SettingsFile, WritingKeepsCommentsAndAllElse) {
  ASSERT_EQ(mistakes_in("# é\nview = 100  # short\nsky.clouds = 0\n\n[player]\nbobbing = 0\n"), "");
  must(write_settings(path, {{"view", "2500"},
                             {"quality", "high"},
                             {"sky.day_minutes", "5"},
                             {"player.third_person", "true"},
                             {"keys.jump", "j, k"}}));
  EXPECT_EQ(read_file(path),
            "# é\nview = 2500  # short\nsky.clouds = 0\nquality = \"high\"\nsky.day_minutes = "
            "5\n\n[player]\nthird_person = true\nbobbing = 0\n\n[keys]\njump = \"j, k\"\n");
}

TEST_F(SettingsFile, EverySettingSurvivesTheFile) {
  Settings changed;
  std::map<std::string, std::string> values;
  for (const Setting& setting : all_settings()) {
    const bool is_number = setting.kind == Setting::Kind::number;
    const std::string word(setting.choices.empty() ? setting.text(changed)
                                                   : setting.choices.back());
    must(setting.assign(changed, is_number ? fmt::format("{}", setting.most) : word));
    values[setting.key] = setting.text(changed);
  }
  must(write_settings(path, values));
  EXPECT_TRUE(read_settings(path, settings).empty());
  for (const Setting& setting : all_settings()) {
    EXPECT_EQ(setting.text(settings), setting.text(changed)) << setting.key;
  }
}

TEST(Bindings, AUsersOwnBindingBeatsADefault) {
  Bindings bindings;
  EXPECT_EQ(bindings.key_names(Control::chat), "t");
  must(bindings.bind_keys(Control::time_freeze, "t"));
  must(bindings.bind_keys(Control::undo, "l"));
  EXPECT_EQ(bindings.key_names(Control::time_freeze), "t");
  EXPECT_EQ(bindings.key_names(Control::chat), "none");
  EXPECT_EQ(bindings.key_names(Control::players), "none");
}

TEST(Bindings, AKeyHasOneUseAndTheMenuKeepsItsOwn) {
  Settings settings;
  must(settings.set("keys.fly", "C, mouse_4"));
  EXPECT_EQ(settings.bindings.key_names(Control::fly), "c, mouse_4");
  EXPECT_EQ(settings.bindings.key_names(Control::sneak), "left_ctrl");
  EXPECT_THAT(error_of(settings.set("keys.fly", "escape")), HasSubstr("always opens the menu"));
  EXPECT_THAT(error_of(settings.set("keys.fly", "spcae")), HasSubstr("did you mean 'space'"));
  EXPECT_THAT(error_of(settings.set("pad.fly", "start")), HasSubstr("always opens the menu"));
  EXPECT_EQ(settings.bindings.key_names(Control::fly), "c, mouse_4");
}

TEST(Inspector, TellsTheGeneratedBlockFromTheEditOverIt) {
  Play play;
  EXPECT_THAT(play("inspect 0 -1 0"), AllOf(HasSubstr(R"("generated": "grass", "edit": "none")"),
                                            HasSubstr("chunk 0, world 1")));
  EXPECT_THAT(play("set 0 -1 0 lantern; settle; inspect 0 -1 0"),
              AllOf(HasSubstr(R"("generated": "grass", "edit": "lantern")"),
                    HasSubstr("block 15 13 9; current"), HasSubstr("chunk 2, world 2"),
                    HasSubstr("bytes; current"), HasSubstr(R"("palette": "4 in)")));
}

}  // namespace
}  // namespace terrapin::test
