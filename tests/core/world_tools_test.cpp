#include "terrapin/store/world_tools.hpp"

#include <set>
#include <sstream>

#include "support/files.hpp"
#include "support/worlds.hpp"
#include "terrapin/store/world_file.hpp"

namespace terrapin::test {
namespace {

class WorldTools : public testing::Test {
 protected:
  // Edits in a row of chunks, which take many pages, and awkward text.
  WorldTools() {
    Dice dice(1);
    const auto file = must(WorldFile::open(path, blocks(), {~std::uint64_t{0}, "flat"}));
    std::string bytes = "'); DROP TABLE edits; -- \"\\x41 # 亀\xED\xA0\x80\xC0\x80\xF0\x9F";
    for (int byte = 0; byte < 256; ++byte) {
      bytes.push_back(static_cast<char>(byte));
    }
    file->put(bytes.substr(0, 20), bytes);
    for (int x = -100; x < 100; ++x) {
      PaletteCube cells(unedited);
      for (int i = 0; i < 60; ++i) {
        cells.set(local_of(any_cell(dice, whole_chunk)), any_block(dice));
      }
      file->write(std::array{ChunkEdits{{x, -1, 3}, std::make_shared<const PaletteCube>(cells)}});
    }
    must(file->dimension("the \"moon\"", "a b", 7))
        ->write(
            std::array{ChunkEdits{{1, 2, -3},
                                  nullptr,
                                  std::make_shared<const BlockEntities>(BlockEntities{{5, bytes}}),
                                  std::make_shared<const std::vector<std::uint32_t>>(2, 9)}});
  }

  std::string text_of(const std::string& world, OnDamage on_damage = OnDamage::fail) const {
    must(export_world(world, folder / "text", on_damage));
    return read_file(folder / "text");
  }
  Result<std::string> through_import(const std::string& text) const {
    write_file(folder / "in", text);
    std::filesystem::remove(folder / "new");
    return import_world(folder / "in", folder / "new", blocks()).map([&] {
      return text_of(folder / "new");
    });
  }

  TempFolder folder;
  std::string path = folder / "world";
};

TEST_F(WorldTools, BackupsAndTextKeepEverything) {
  const std::string before = read_file(path);
  const std::string text = text_of(path);
  must(back_up_world(path, folder / "copy"));
  EXPECT_TRUE(text_of(folder / "copy") == text);
  EXPECT_TRUE(must(through_import(text)) == text);
  EXPECT_TRUE(read_file(path) == before);

  const auto old_file = must(WorldFile::open(path, blocks(), {}));
  const auto new_file = must(WorldFile::open(folder / "new", blocks(), {}));
  const auto moon_of = [](const auto& file) {
    return must(must(file->dimension("the \"moon\"", ""))->read({1, -3})).at(0);
  };
  EXPECT_EQ(*moon_of(new_file).entities, *moon_of(old_file).entities);
  EXPECT_EQ(*moon_of(new_file).work, *moon_of(old_file).work);
  EXPECT_EQ(new_file->recipe(), old_file->recipe());
  EXPECT_TRUE(must(new_file->summarize({4, 0, 0})) == must(old_file->summarize({4, 0, 0})));
  EXPECT_THAT(error_of(check_world(path)), HasSubstr("this program"));
}

TEST_F(WorldTools, NoOtherFileIsReplacedOrMade) {
  text_of(path);
  EXPECT_THAT(error_of(export_world(path, path)), HasSubstr("exists already"));
  EXPECT_THAT(error_of(back_up_world(path, folder / "text")), HasSubstr("exists already"));
  EXPECT_THAT(error_of(import_world(folder / "text", path, blocks())), HasSubstr("exists already"));
  EXPECT_THAT(error_of(check_world(folder / "text")), HasSubstr("not a Terrapin world"));
  EXPECT_THAT(error_of(check_world(folder / "missing")), HasSubstr("No such file"));
  EXPECT_THAT(error_of(import_world(path, folder / "other", blocks())), HasSubstr(":1: "));
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder.path), {}), 2);
}

TEST_F(WorldTools, TextIsReadAsPeopleWriteIt) {
  const std::string head = "terrapin-world 1\nseed 5\ndimension overworld flat 1\n";
  EXPECT_EQ(
      must(through_import(
          "\xEF\xBB\xBF" + head +
          " /BLOCKS\tOverworld  30 0 0 4 Stone # a row\r\n\r\nblocks overworld 0 0 0 1 air\rEND")),
      "terrapin-world 2" + head.substr(head.find('\n')) +
          "blocks overworld 0 0 0 1 air\nblocks overworld 30 0 0 2 stone\nblocks overworld 32 0 0 "
          "2 stone\nend\n");
  for (const auto& [lines, cause] : std::vector<std::pair<std::string, std::string>>{
           {"", ":3: it is truncated"},
           {"block", ":4: a line cannot start with 'block' here; did you mean 'blocks'?"},
           {"blocks overworld 0 0 0 1 stoen", "did you mean 'stone'"},
           {"blocks overworld 0 1,5 0 1 stone", "commas"},
           {"blocks overworld 0 0 0 1e99 stone", "from 1 to 65536"},
           {"value a \"b", "not closed"},
           {"end\nend", ":5: "}}) {
    EXPECT_THAT(error_of(through_import(head + lines)), HasSubstr(cause));
    EXPECT_FALSE(std::filesystem::exists(folder / "new"));
  }
}

TEST_F(WorldTools, DamageIsNamedByPlaceAndTheRestIsSalvaged) {
  const std::string sound = read_file(path);
  std::set<std::string> lines;
  std::istringstream whole(text_of(path));
  for (std::string line; std::getline(whole, line);) {
    lines.insert(line);
  }
  constexpr std::size_t page = 4096;
  std::vector<std::string> wrecks{sound.substr(0, sound.size() - 2 * page)};
  for (const std::size_t catalogue : {1, 7}) {
    wrecks.push_back(std::string(sound).replace(catalogue * page, page, page, '\0'));
  }
  for (std::size_t at = 10 * page; at < sound.size(); at += 2 * page) {
    wrecks.push_back(std::string(sound).replace(at, page, page, '\0'));
    wrecks.push_back(std::string(sound).replace(at + 3000, 4, "oops"));
  }
  int named = 0;
  for (const std::string& wreck : wrecks) {
    write_file(path, wreck);
    const WorldReport report = must(check_world(path));
    EXPECT_EQ(export_world(path, folder / "text").has_value(), report.damage.empty());
    named +=
        testing::Value(report.damage, testing::Contains(HasSubstr(" -32 96 in overworld"))) ? 1 : 0;
    std::istringstream rest(must(through_import(text_of(path, OnDamage::salvage))));
    std::size_t count = 0;
    for (std::string line; std::getline(rest, line); ++count) {
      ASSERT_TRUE(lines.contains(line)) << line;
    }
    EXPECT_GT(count, lines.size() * 3 / 4);
    EXPECT_TRUE(count == lines.size() || !report.damage.empty());
    EXPECT_TRUE(read_file(path) == wreck);
  }
  EXPECT_GT(named, 8);
}

TEST_F(WorldTools, ACheckOfATornFileEnds) {
  const std::string sound = read_file(path);
  for (std::size_t size = 8192 + 100; size < sound.size(); size += 1361) {
    write_file(path, sound.substr(0, size));
    EXPECT_THAT(must(check_world(path)).damage, testing::Not(testing::IsEmpty())) << size;
  }
  // Its table gives the same row wherever it is asked.
  write_file(path, read_file(SOURCE_FOLDER "/tests/fixtures/keys_out_of_order.terrapin"));
  EXPECT_THAT(must(check_world(path)).damage, testing::Contains(HasSubstr("table of edits")));
}

}  // namespace
}  // namespace terrapin::test
