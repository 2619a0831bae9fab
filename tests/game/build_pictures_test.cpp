// The subcommands that draw builds.
#include "server/play.hpp"
#include "support/process.hpp"

namespace terrapin::test {
namespace {

// It leaves house.png beside the test program, to be looked at.
TEST(BuildPictures, ARealHouseKeepsItsStairs) {
  const std::string path = corpus_folder() / "smallhouse1.schem";
  if (!std::filesystem::exists(path)) {
    GTEST_SKIP() << "there is no corpus; name its folder in TERRAPIN_CORPUS";
  }
  const Content content = must(Content::load());
  const BlockTable& blocks = *content.blocks;
  const Translator translator = must(Translator::create(content));
  const Build theirs = must(read_build(path));
  const Volume volume = translator.to_blocks(theirs).volume;
  for (std::size_t i = 0; i < volume.cells.size(); ++i) {
    if (const std::string& name = theirs.palette[theirs.volume.cells[i]];
        name.find("_stairs") != std::string::npos) {
      ASSERT_THAT(name,
                  HasSubstr(fmt::format("facing={},", blocks.value(volume.cells[i], "facing"))));
    }
  }
  EXPECT_EQ(run_program({PROGRAM, "view", path, "-o",
                         std::filesystem::path(PROGRAM).replace_filename("house.png"), "--size",
                         "640x640"})
                .status,
            0);
}

TEST(BuildPictures, TheProgramMakesConvertsAndDrawsThem) {
  const TempFolder folder;
  const auto run = [&](Words words) {
    words.insert(words.begin(),
                 {"env", "-C", folder.path, "-u", "DISPLAY", "-u", "WAYLAND_DISPLAY", PROGRAM});
    return run_program(words);
  };
  ASSERT_EQ(run({"diorama", "--cells", "20x24x16", "--preset", "Island", "-o", "a.json"}).status,
            0);
  EXPECT_THAT(
      read_file(folder / "a.json"),
      AllOf(HasSubstr("[20, 24, 16]"), HasSubstr("\"water_level\""), HasSubstr("\"lava_level\"")));
  run({"convert", "a.json", "a.vox"});
  std::filesystem::rename(folder / "a.vox", folder / "mislabelled.schem");
  const std::string described = run({"info", "a.json", "--json"}).output;
  EXPECT_EQ(run({"info", "mislabelled.schem", "--json"}).output,
            R"({"format": "vox")" + described.substr(described.find(',')));
  for (Words words : {Words{"view", "mislabelled.schem"},
                      Words{"diorama", "--sheet", "3", "--cells", "16x16x16"}}) {
    words.insert(words.end(), {"-o", "a.png", "--size", "200x200", "--quality", "low", "--set",
                               "render.validate=true"});
    EXPECT_EQ(run(words).errors, "");
    EXPECT_GT(read_file(folder / "a.png").size(), 5000);
  }
  for (const Words& wrong : {Words{"diorama", "--cells", "8x8x8"}, Words{"diorama", "--sheet", "4"},
                             Words{"convert", "a.json", "a.obj"}}) {
    EXPECT_EQ(run(wrong).status, 2) << wrong[1];
  }
  EXPECT_THAT(run({"diorama"}).errors, HasSubstr("no display"));
  EXPECT_EQ(run({"convert", "a.png", "b.vox"}).status, 1);
  EXPECT_FALSE(std::filesystem::exists(folder / "b.vox"));
}

}  // namespace
}  // namespace terrapin::test
