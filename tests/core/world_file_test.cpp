#include "terrapin/store/world_file.hpp"

#include <fcntl.h>
#include <sqlite3.h>
#include <sys/resource.h>
#include <unistd.h>

#include <csignal>

#include "support/process.hpp"
#include "support/worlds.hpp"
#include "terrapin/base/files.hpp"
#include "terrapin/store/world_tools.hpp"

namespace terrapin::test {
namespace {

class Saving : public testing::Test {
 protected:
  Result<std::shared_ptr<WorldFile>> open(
      std::shared_ptr<const BlockTable> table = blocks()) const {
    return WorldFile::open(path, std::move(table), {~std::uint64_t{0}, "flat"});
  }

  static World world_on(const std::shared_ptr<WorldFile>& file) {
    return World({blocks(), generator("flat"), file, make_inline_runner()});
  }

  void build() const {
    World world = world_on(must(open()));
    put(world, {1, 2, 3}, "log[axis=z]");
    put(world, {-1, -1, -1}, "air");
  }

  void tamper(const char* statements) const {
    sqlite3* database = nullptr;
    sqlite3_open(path.c_str(), &database);
    EXPECT_EQ(sqlite3_exec(database, statements, nullptr, nullptr, nullptr), SQLITE_OK);
    sqlite3_close(database);
  }

  void expect_refusal(const std::string& cause) const {
    const std::string before = read_file(path);
    EXPECT_THAT(error_of(open()), AllOf(HasSubstr(path), HasSubstr(cause)));
    EXPECT_TRUE(read_file(path) == before);
  }

  TempFolder folder;
  std::string path = folder / "mön wörld? 亀 мир.terrapin";
};

TEST_F(Saving, EditsPlacedAirValuesAndTheRecipeComeBack) {
  build();
  const std::string bytes("a\0'b", 4);
  must(open())->put("key", bytes);
  const auto file = must(WorldFile::open(path, blocks(), {5, "overworld"}));
  EXPECT_EQ(file->recipe(), (WorldRecipe{~std::uint64_t{0}, "flat"}));
  EXPECT_EQ(must(file->get("key")), bytes);
  EXPECT_EQ(must(file->get("other")), std::nullopt);
  World world = world_on(file);
  must(world.load(Box{{}, {}}.grown(5)));
  EXPECT_EQ(world.cell_at({1, 2, 3}).block, block("log[axis=z]"));
  EXPECT_EQ(world.cell_at({-1, -1, -1}).block, air);
  EXPECT_EQ(world.cell_at({-2, -1, -1}).block, block("grass"));
}

TEST_F(Saving, BlocksAreStoredByNameNotById) {
  build();
  const auto other = std::make_shared<BlockTable>(
      must(BlockTable::create({{.name = "log", .properties = {{"axis", {"z", "y"}}}}})));
  const std::vector<ChunkEdits> edits = must(must(open(other))->read({0, 0}));
  ASSERT_EQ(edits.size(), 1);
  EXPECT_EQ(edits[0].cells->get({1, 2, 3}), other->find("log[axis=z]"));
  EXPECT_EQ(edits[0].cells->get({1, 2, 4}), unedited);
}

TEST_F(Saving, ExploringWritesNothing) {
  build();
  const std::string before = read_file(path);
  must(world_on(must(open())).load(Box{{}, {}}.grown(70)));
  EXPECT_TRUE(read_file(path) == before);
}

TEST_F(Saving, AnEditReachesTheDiskWithoutBeingAsked) {
  World world = world_on(must(open()));
  put(world, {0, 0, 0}, "boulder");
  EXPECT_TRUE(eventually([&] { return read_file(path).find("boulder") != std::string::npos; }));
}

TEST_F(Saving, ASecondOpenerIsRefusedUntilTheFirstCloses) {
  build();
  auto first = must(open());
  EXPECT_THAT(error_of(open()), HasSubstr("this program has it open"));
  first.reset();
  EXPECT_TRUE(open());
}

TEST_F(Saving, OtherFilesAreRefusedUntouched) {
  for (const std::string& contents :
       {std::string("x"), std::string("dear diary\n"), std::string(9000, 'x')}) {
    write_file(path, contents);
    expect_refusal("not a Terrapin world");
  }
  write_file(path, "");
  for (const char* statement : {"PRAGMA application_id = 77", "CREATE TABLE recipes (name)"}) {
    tamper(statement);
    expect_refusal("not a Terrapin world");
  }
}

TEST_F(Saving, ANewerFormatIsRefusedUntouched) {
  build();
  tamper("PRAGMA user_version = 77");
  expect_refusal("version 77");
}

TEST_F(Saving, AnUnknownBlockIsRefusedByNameUntouched) {
  build();
  const std::string before = read_file(path);
  EXPECT_THAT(error_of(open(std::make_shared<const BlockTable>(must(BlockTable::create({}))))),
              HasSubstr("does not have: log[axis=z]"));
  EXPECT_TRUE(read_file(path) == before);
}

TEST_F(Saving, TheSeedAndNamesSurviveTheLossOfOneCopy) {
  build();
  tamper("UPDATE catalogue SET text = replace(text, 'seed -1', 'seed -3')");
  EXPECT_EQ(must(open())->recipe().seed, ~std::uint64_t{0});
  EXPECT_THAT(must(check_world(path)).damage, testing::ElementsAre(HasSubstr("two copies")));
  tamper("DELETE FROM spare");
  expect_refusal("both copies");
}

TEST_F(Saving, ALostRowIsDamageNotFreshTerrain) {
  build();
  tamper("DELETE FROM edits WHERE y = 0");
  EXPECT_THAT(error_of(world_on(must(open())).load(whole_chunk)),
              HasSubstr("x = 0, z = 0 is damaged"));
  EXPECT_THAT(must(check_world(path)).damage,
              testing::ElementsAre(HasSubstr("0 0 0 in overworld")));
  std::filesystem::resize_file(path, std::filesystem::file_size(path) - 100);
  expect_refusal("cut short");
}

TEST_F(Saving, AFileThatHasGoneTakesNoSaveButABackupHasAll) {
  build();
  const auto file = must(open());
  World world = world_on(file);
  std::filesystem::remove(path);
  put(world, {9, 9, 9}, "lamp");
  EXPECT_THAT(error_of(file->save()), HasSubstr("deleted"));
  write_file(folder / "copy-journal", "x");
  EXPECT_THAT(error_of(file->back_up(folder / "copy")), HasSubstr("-journal"));
  path = folder / "other";
  must(file->back_up(path));
  World copy = world_on(must(open()));
  EXPECT_EQ(light(copy, {9, 9, 9}).block[0], 15);
  EXPECT_EQ(copy.cell_at({1, 2, 3}).block, block("log[axis=z]"));
  EXPECT_THAT(error_of(replace_file(path, "x")), HasSubstr("it is a world"));
}

TEST_F(Saving, DamagedEditsAreAnErrorNotFreshTerrain) {
  build();
  tamper("UPDATE edits SET delta = substr(delta, 1, length(delta) - 2) || 'zz' WHERE y = 0");
  World world = world_on(must(open()));
  EXPECT_THAT(error_of(world.load(whole_chunk)), HasSubstr("chunk at 0 0 0 are damaged"));
  EXPECT_EQ(world.cell_at({1, 2, 3}).presence, Presence::unloaded);
}

TEST_F(Saving, SummariesAreACacheThatIsRebuilt) {
  build();
  {
    World world = world_on(must(open()));
    fill(world, {{0, 8, 0}, {7, 15, 7}}, "stone");
  }
  const TilePos tile{3, 0, 0};
  const EditSummary expected = must(must(open())->summarize(tile));
  ASSERT_EQ(expected.size(), 1);
  for (const char* damage :
       {"UPDATE summaries SET runs = 'junk'", "DELETE FROM summaries", "DROP TABLE summaries"}) {
    tamper(damage);
    EXPECT_TRUE(must(must(open())->summarize(tile)) == expected) << damage;
  }
}

TEST_F(Saving, AFullDiskIsReportedLosesNothingAndSavingResumes) {
  build();
  {
    const auto file = must(open());
    World world = world_on(file);
    rlimit usual{};
    getrlimit(RLIMIT_FSIZE, &usual);
    const rlimit full{100, usual.rlim_max};
    std::signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &full);
    put(world, {9, 9, 9}, "lamp");
    const Result<> refused = file->save();
    const bool troubled = file->trouble().has_value();
    world.trim();
    const Light meanwhile = light(world, {9, 9, 9});
    setrlimit(RLIMIT_FSIZE, &usual);
    EXPECT_THAT(error_of(refused), HasSubstr("cannot save"));
    EXPECT_TRUE(troubled);
    EXPECT_EQ(meanwhile.block[0], 15);
    EXPECT_TRUE(eventually([&] { return !file->trouble(); }));
  }
  World world = world_on(must(open()));
  EXPECT_EQ(light(world, {9, 9, 9}).block[0], 15);
  EXPECT_EQ(world.cell_at({1, 2, 3}).block, block("log[axis=z]"));
}

TEST_F(Saving, LocksNoDataAndKeepsOutAllThatOnlySqliteWouldStop) {
  const auto file = must(open());
  read_file(path);  // which would end a lock of SQLite's own
  const int other = ::open(path.c_str(), O_RDWR);
  struct flock data {
    .l_type = F_WRLCK, .l_len = 0x4000'0000
  };
  EXPECT_EQ(fcntl(other, F_OFD_SETLK, &data), 0);
  close(other);
  sqlite3* database = nullptr;
  sqlite3_open(path.c_str(), &database);
  EXPECT_EQ(sqlite3_exec(database, "SELECT * FROM sqlite_master", nullptr, nullptr, nullptr),
            SQLITE_BUSY);
  sqlite3_close(database);
}

TEST_F(Saving, RespectsTheLockOfRelease01) {
  build();
  const int other = ::open(path.c_str(), O_RDONLY);
  struct flock first_byte {
    .l_type = F_RDLCK, .l_len = 1
  };
  fcntl(other, F_OFD_SETLK, &first_byte);
  expect_refusal("another program");
  close(other);
}

TEST_F(Saving, TakesAFilesNameLiterally) {
  path = folder / "a%41?mode=ro#é";
  build();
  EXPECT_GT(std::filesystem::file_size(path), 0);
}

TEST(WorldFileValues, AreListedByPrefixAndRemovedBeforeAndAfterTheyAreCommitted) {
  using Values = std::map<std::string, std::string>;
  const TempFolder folder;
  const auto open = [&] {
    return must(WorldFile::open(
        folder / "w", std::make_shared<const BlockTable>(must(BlockTable::create({}))), {}));
  };
  {
    const auto file = open();
    file->put_all(
        std::array<WorldFile::KeyValue, 4>{{{"a/1", "x"}, {"a/2", ""}, {"a", "y"}, {"b/1", "z"}}});
    EXPECT_EQ(must(file->get_all("a/")), (Values{{"a/1", "x"}, {"a/2", ""}}));
    must(file->save());
    file->put_all(std::array<WorldFile::KeyValue, 3>{{{"a/1"}, {"a/3", "w"}, {"never"}}});
    EXPECT_EQ(must(file->get_all("a/")), (Values{{"a/2", ""}, {"a/3", "w"}}));
    EXPECT_FALSE(must(file->get("a/1")));
  }
  EXPECT_EQ(must(open()->get_all("")),
            (Values{{"a", "y"}, {"a/2", ""}, {"a/3", "w"}, {"b/1", "z"}}));
}

}  // namespace
}  // namespace terrapin::test
