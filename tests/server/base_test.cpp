// Playing on another game's save.
#include "server/play.hpp"
#include "server/small_saves.hpp"
#include "support/process.hpp"
#include "terrapin/content/saved_game.hpp"
#include "terrapin/store/world_tools.hpp"

namespace terrapin::test {
namespace {

class OverASave : public testing::Test {
 protected:
  OverASave() { write_home_save(home); }

  GameOptions options(const std::filesystem::path& base = {}) {
    GameOptions own{.world = folder / "w", .base = base, .save = listener.options()};
    own.settings.view_metres = 64;
    return own;
  }
  std::map<std::string, std::string> read_save() const {
    std::map<std::string, std::string> files;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(home)) {
      files[entry.path()] = entry.is_regular_file() ? read_file(entry) : "";
    }
    return files;
  }

  TempFolder folder;
  std::filesystem::path home = folder / "Home";
  SaveListener listener;
};

TEST_F(OverASave, EditsAndTheirHistoryGoIntoOurFileAndTheSaveStaysAsItWas) {
  const std::map<std::string, std::string> before = read_save();
  {
    Play play(options(home));
    EXPECT_EQ(play.player.body.position, glm::dvec3(5.5, 67, 6.5));
    EXPECT_THAT(play("set 9 67 9 gold_block; sign 3 67 4"), HasSubstr("Home"));
  }
  {
    Play play(options());
    EXPECT_THAT(play("sign 3 67 4"), HasSubstr("Home"));
    play("fill 3 66 4 3 67 4 air");
  }
  Play play(options());
  EXPECT_EQ(play("get 3 67 4") + play("get 9 67 9"), R"({"block": "air"}{"block": "gold_block"})");
  EXPECT_THAT(play("undo; sign 3 67 4"), HasSubstr("Home"));
  EXPECT_EQ(play("get 3 66 4"), R"({"block": "grass"})");
  play("dimension nether");
  EXPECT_TRUE((Box{{160, 34, 160}, {175, 34, 175}}.contains(cell_of(play.player.body.position))))
      << cell_of(play.player.body.position);
  EXPECT_TRUE(play.client.vault());
  EXPECT_EQ(listener.take(), "");
  EXPECT_EQ(read_save(), before);
}

TEST_F(OverASave, ASignsTextOutlastsATurnAndStaysBlankOnceItIsWiped) {
  const auto text_after = [&](std::string_view commands) {
    Play(options(home))(commands);
    return Play(options())("sign 3 67 4");
  };
  EXPECT_EQ(text_after(R"(sign 3 67 4 "")"), R"({"text": ""})");
  EXPECT_THAT(text_after("undo"), HasSubstr("Home"));
  std::filesystem::remove(folder / "w");
  EXPECT_THAT(text_after("set 3 67 4 oak_sign[facing=north]"), HasSubstr("Home"));
  EXPECT_EQ(text_after("set 3 67 4 air; set 3 67 4 oak_sign[facing=west]"), R"({"text": ""})");
}

TEST_F(OverASave, OneThatHasMovedOrChangedIsReportedAndTheEditsAreKept) {
  Play(options(home))("set 9 67 9 gold_block");
  const std::filesystem::path moved = folder / "Moved";
  std::filesystem::rename(home, moved);
  EXPECT_THAT(error_of(SinglePlayer::open(options())),
              AllOf(HasSubstr("no longer at '" + home.string()), HasSubstr("--base")));
  EXPECT_EQ(Play(options(moved))("get 9 67 9"), R"({"block": "gold_block"})");
  EXPECT_THAT(listener.take(),
              AllOf(HasSubstr("has moved"), testing::Not(HasSubstr("has changed"))));
  write_region(moved / "region", {make_anvil_chunk(0, 0, hill_at)});
  EXPECT_EQ(Play(options())("get 9 67 9"), R"({"block": "gold_block"})");
  EXPECT_THAT(listener.take(), HasSubstr("has changed"));

  const Content content = must(Content::load());
  must(export_world(folder / "w", folder / "text"));
  must(import_world(folder / "text", folder / "copy", content.blocks));
  EXPECT_TRUE(ForeignSave::is_base_of(moved, folder / "copy"));
  const std::unique_ptr<World> world =
      must(must(SavedGame::open(content, folder / "copy")).dimensions.open("overworld"));
  must(world->load({{9, 66, 9}, {9, 67, 9}}, Readiness::blocks));
  EXPECT_EQ(content.blocks->name(world->cell_at({9, 66, 9}).block) +
                content.blocks->name(world->cell_at({9, 67, 9}).block),
            "grassgold_block");
}

TEST_F(OverASave, ASaveIsKnownByItsSeedAndNotByItsName) {
  must(SinglePlayer::open(options(home)));
  std::filesystem::copy(home, folder / "Renamed", std::filesystem::copy_options::recursive);
  EXPECT_FALSE(ForeignSave::is_base_of(folder / "Renamed", folder / "w")) << "it is only a copy";
  write_level_dat(home, nbt::compound("WorldGenSettings", nbt::integer("seed", 8)));
  EXPECT_FALSE(ForeignSave::is_base_of(home, folder / "w"));
  EXPECT_THAT(error_of(SinglePlayer::open(options())), HasSubstr("of another seed"));
  std::filesystem::remove_all(home);
  EXPECT_TRUE(ForeignSave::is_base_of(folder / "Renamed", folder / "w"));
}

TEST_F(OverASave, AWrongBaseLeavesNoFileAndASeededWorldTakesNone) {
  EXPECT_THAT(error_of(SinglePlayer::open(options(folder / "nowhere"))),
              HasSubstr("cannot open the save"));
  EXPECT_FALSE(std::filesystem::exists(folder / "w"));
  must(SinglePlayer::open({.world = folder / "w", .generator = "flat"}));
  EXPECT_THAT(error_of(SinglePlayer::open(options(home))), HasSubstr("its generator is flat"));
}

TEST_F(OverASave, TheCommandLineDescribesItAndMapsIt) {
  const auto run = [&](Words words) {
    words.insert(words.begin(), {"env", "XDG_CACHE_HOME=" + folder / "cache", PROGRAM});
    return run_program(words);
  };
  EXPECT_EQ(run({"info", home, "--json"}).output, "{\"format\": \"anvil\", \"chunks\": 4}\n");
  write_region(home / "region", {make_anvil_chunk(6000, 0, hill_at)});
  EXPECT_THAT(run({"info", home}).output, HasSubstr("from x 0, z 0 to x 31, z 31"));
  ASSERT_EQ(run({"map", "--base", home, "-o", folder / "map.png", "--size", "64x64"}).status, 0);
  const Image map = must(read_png(folder / "map.png"));
  EXPECT_GT(map.at(36, 36).r, map.at(36, 36).g) << "the tower";
  EXPECT_GT(map.at(0, 0).b, map.at(0, 0).r) << "the sea";
  EXPECT_TRUE(std::filesystem::exists(folder / "cache/terrapin/saves"));
  EXPECT_EQ(run({"map", "--base", home, "--generator", "flat", "-o", folder / "map.png"}).status,
            2);
}

}  // namespace
}  // namespace terrapin::test
