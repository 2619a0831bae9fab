// Packs, and what must open in every later release.
#include <png.h>

#include "server/play.hpp"
#include "support/process.hpp"

namespace terrapin::test {
namespace {

class Stored : public testing::Test {
 protected:
  Stored() { std::filesystem::create_directories(folder / "pack/textures"); }

  Result<Content> with_pack(const std::string& text) const {
    write_file(folder / "pack/mine.toml", text);
    return Content::load(std::array{folder.path / "pack"});
  }
  Outcome run(Words words, std::string_view input = "") const {
    words.insert(words.begin(), {"env", "-C", folder.path, PROGRAM});
    return run_program(words, input);
  }

  TempFolder folder;
};

TEST_F(Stored, APackAddsAndChangesBlocksAndTextures) {
  Image picture(32, 32);
  std::ranges::fill(picture.pixels, Rgba{10, 200, 30, 255});
  must(write_png(picture, folder / "pack/textures/Jelly.png"));
  must(write_png(picture, folder / "pack/stone.png"));
  const Content content = must(with_pack(
      "\xEF\xBB\xBF[Blocks]\r\nJelly = {}\r\njelly_stairs = { Form = 'Stairs', "
      "texture = 'JELLY' }\r\ngrass.emits = [1, 2, 3]\r\n[textures]\r\njelly.tint = 'grass'"));
  const BlockTable& blocks = *content.blocks;
  const std::vector<BlockTexture> textures = content.paint_textures();
  for (const char* name : {"jelly", "jelly_stairs[facing=east]", "stone"}) {
    const BlockTexture& texture = textures[blocks.traits(must(blocks.find(name))).faces[0].texture];
    EXPECT_EQ(texture.colours.at(50, 50), picture.pixels[0]);
    EXPECT_EQ(texture.blocks, 2);
  }
  EXPECT_EQ(blocks.traits(must(blocks.find("grass"))).emits[2], 3);
  EXPECT_TRUE(content.is_ground[must(blocks.find("grass"))]);
}

TEST_F(Stored, APacksMistakeIsNamedWithItsFileAndLine) {
  EXPECT_THAT(error_of(with_pack("[blocks]\n\njelly = {}")),
              HasSubstr("mine.toml:3: unknown texture 'jelly'"));
  EXPECT_THAT(error_of(with_pack("[blocks]\nstone.emit = 3")),
              HasSubstr("mine.toml:2: unknown key 'emit'; did you mean 'emits'?"));
  EXPECT_THAT(error_of(with_pack("\n[block]")), HasSubstr("mine.toml:2: "));
  EXPECT_THAT(error_of(with_pack("blocks.oak_log.form = 'slab'")),
              HasSubstr("mine.toml:1: a block can have only one"));
  EXPECT_THAT(error_of(with_pack("[blocks]\nstone.dimming = 9")),
              HasSubstr("mine.toml:2: expected a whole number from 0 to 3"));
  EXPECT_THAT(error_of(with_pack("[blocks]\nwall.texture = 'stonee'")),
              HasSubstr("mine.toml:2: unknown texture 'stonee'; did you mean 'stone'?"));
  EXPECT_THAT(error_of(with_pack("[blocks]\n'a wall'.texture = 'stone'")),
              HasSubstr("mine.toml:2: block 'a wall'"));
  EXPECT_THAT(error_of(with_pack("[blocks]\nrock = {")), HasSubstr("mine.toml:2: "));
  for (const char* line : {"stone.speckle = 0,5", "stone = { speckle = 0,5 }"}) {
    EXPECT_THAT(error_of(with_pack(std::string("[textures]\n") + line)),
                HasSubstr("write decimals with a point"));
  }
  must(write_png(Image(16, 12), folder / "pack/odd.png"));
  EXPECT_THAT(error_of(with_pack("blocks.odd = {}")), HasSubstr("odd.png: it is 16x12"));
  EXPECT_THAT(error_of(Content::load(std::array{folder.path / "none"})), HasSubstr("No such file"));
}

TEST_F(Stored, APackLoadsWithAnUnusedPictureAndAStripOfFrames) {
  must(write_png(Image(30, 20), folder / "pack/screenshot.png"));
  must(write_png(Image(16, 64), folder / "pack/lava.png"));
  EXPECT_TRUE(with_pack(""));
}

TEST_F(Stored, APacksOwnChestReplacesOursWholeUnlessItExtendsIt) {
  const auto chest_of = [](const Content& content) {
    return content.blocks->traits(must(content.blocks->find("chest")));
  };
  EXPECT_TRUE(chest_of(must(with_pack("blocks.chest = { texture = 'crate' }"))).opaque());
  const BlockTraits glowing =
      chest_of(must(with_pack("blocks.chest = { extends = true, emits = [9, 9, 9] }")));
  EXPECT_TRUE(glowing.shape && glowing.emitter());
}

TEST_F(Stored, AWorldWithoutItsPackSaysWhatItLacksAndIsUntouched) {
  must(with_pack("[blocks]\njelly.texture = 'moss'"));
  ASSERT_EQ(run({"script", "-", "--world", "w", "--generator", "flat", "--pack", "pack"},
                "set 0 0 0 jelly")
                .status,
            0);
  EXPECT_THAT(run({"script", "-", "--world", "w"}, "get 0 0 0").output, HasSubstr("jelly"));
  std::filesystem::rename(folder / "pack", folder / "elsewhere");
  const std::string before = read_file(folder / "w");
  EXPECT_THAT(run({"script", "-", "--world", "w"}).errors,
              HasSubstr("does not have: jelly; name their pack with --pack"));
  EXPECT_THAT(run({"world", "info", "w"}).output, HasSubstr(R"("blocks": ["jelly"])"));
  EXPECT_TRUE(read_file(folder / "w") == before);
}

TEST_F(Stored, ReadingTheOpenWorldsFileDoesNotLetASecondProgramIn) {
  Play play({.world = folder / "w", .generator = "flat"});
  read_file(folder / "w");
  EXPECT_THAT(run({"script", "-", "--world", "w"}).errors, HasSubstr("another program"));
  EXPECT_THAT(run({"world", "backup", "w", "copy"}).errors, HasSubstr("another program"));
}

TEST_F(Stored, AnImportThatTheGameCouldNotOpenIsRefused) {
  for (const std::string generator : {"falt", "Flat"}) {
    write_file(folder / "text",
               "terrapin-world 1\nseed 1\ndimension Overworld " + generator + " 1\nend");
    EXPECT_EQ(run({"world", "import", "text", "w"}).status, generator == "Flat" ? 0 : 1);
    EXPECT_EQ(std::filesystem::exists(folder / "w"), generator == "Flat");
  }
}

TEST_F(Stored, FormatVersion1OpensWhole) {
  const std::string fixture = SOURCE_FOLDER "/tests/fixtures/format_1";
  std::filesystem::copy_file(fixture + ".terrapin", folder / "old");
  EXPECT_EQ(run({"world", "check", "old"}).status, 0);
  run({"world", "export", "old", "old.txt"});
  EXPECT_EQ(read_file(folder / "old.txt"), read_file(fixture + ".txt"));
  ASSERT_EQ(run({"world", "import", fixture + ".txt", "new"}).status, 0);
  for (const char* name : {"old", "new"}) {
    Play play({.world = folder / name});
    EXPECT_EQ(play("get 1 0 0") + play("get 2 -1 0"),
              R"({"block": "oak_stairs[facing=east]"}{"block": "air"})");
    EXPECT_EQ(play("sign 0 0 -3"), R"({"text": "Été \"1\"\nмир"})");
    EXPECT_THAT(play("entities"), AllOf(HasSubstr("turtle"), HasSubstr("ball")));
    EXPECT_EQ(play("time"), R"({"time": "17:30", "frozen": true})");
    EXPECT_EQ(must(play.client.places()).at(1).name, "Camp");
    EXPECT_THAT(play("wait 2; get 12 0 10"), HasSubstr("water"));
    EXPECT_EQ(play("dimension caverns; get 0 100 0"), R"({"block": "gold_block"})");
  }
}

TEST_F(Stored, TheEntitiesOfRelease01MoveIntoChunksAtTheirFirstChange) {
  std::filesystem::copy_file(SOURCE_FOLDER "/tests/fixtures/format_1.terrapin", folder / "w");
  const std::string listed = Play({.world = folder / "w"})("save; entities");
  Play({.world = folder / "w"})("spawn cat 500 0 500; save; remove 3");
  Play play({.world = folder / "w"});
  EXPECT_EQ(play("entities"), listed);
  EXPECT_FALSE(must(play.game.server->file().get("entities/overworld")));
}

TEST_F(Stored, FormatVersion1IsUpgradedByPlayingAndNotByLooking) {
  const std::string fixture = SOURCE_FOLDER "/tests/fixtures/format_1";
  write_file(folder / "w", read_file(fixture + ".terrapin"));
  for (const Words& words : std::vector<Words>{
           {"world", "check", "w"},
           {"world", "backup", "w", "copy"},
           {"world", "prune", "w", "--keep", "0s"},
           {"script", "-", "--world", "w", "--at", "0"},
           {"map", "--world", "w", "-o", "a.png", "--size", "32x32", "--radius", "16"}}) {
    EXPECT_EQ(run(words).status, 0) << words[1];
  }
  EXPECT_TRUE(read_file(folder / "w") == read_file(fixture + ".terrapin"));
  EXPECT_EQ(run({"script", "-", "--world", "w"}).status, 0);
  run({"world", "export", "w", "w.txt"});
  EXPECT_EQ(read_file(folder / "w.txt"),
            read_file(fixture + ".txt").replace(0, 16, "terrapin-world 2"));
}

TEST_F(Stored, ToolsThatOnlyLookLeaveTheFileAsItIs) {
  Play({.world = folder / "w", .generator = "flat"})("spawn cat");
  const std::string before = read_file(folder / "w");
  Play({.world = folder / "w", .saves_on_leaving = false})("tp 5 5 5; time 12:00");
  EXPECT_EQ(run({"map", "--world", "w", "-o", "a.png", "--size", "16x16", "--radius", "16"}).status,
            0);
  EXPECT_TRUE(read_file(folder / "w") == before);
}

TEST_F(Stored, APictureOfSixteenBitsWithoutGammaIsSrgb) {
  const std::string path = folder / "deep.png";
  std::FILE* file = std::fopen(path.c_str(), "wb");
  png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, nullptr, nullptr, nullptr);
  png_infop info = png_create_info_struct(png);
  png_init_io(png, file);
  png_set_IHDR(png, info, 1, 1, 16, PNG_COLOR_TYPE_RGB, 0, 0, 0);
  png_write_info(png, info);
  png_write_row(png, std::array<png_byte, 6>{40, 40, 128, 128, 200, 200}.data());
  png_write_end(png, info);
  png_destroy_write_struct(&png, &info);
  std::fclose(file);
  EXPECT_EQ(must(read_png(path)).at(0, 0), (Rgba{40, 128, 200, 255}));
}

}  // namespace
}  // namespace terrapin::test
