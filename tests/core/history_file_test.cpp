// The history in its file: upgrading, pruning, damage and the disk.
#include <sys/wait.h>
#include <unistd.h>
#include <csignal>
#include <future>
#include "core/faulty_disk.hpp"
#include "core/remembering.hpp"
#include "support/files.hpp"
#include "terrapin/store/world_tools.hpp"

namespace terrapin::test {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::IsEmpty;

void run_sql(const std::string& path, const char* statements) {
  sqlite3* database = nullptr;
  sqlite3_open(path.c_str(), &database);
  EXPECT_EQ(sqlite3_exec(database, statements, nullptr, nullptr, nullptr), SQLITE_OK)
      << sqlite3_errmsg(database);
  sqlite3_close(database);
}

class HistoryFile : public testing::Test {
 protected:
  // Without its heading, which has the version.
  std::string text_of(const std::string& world) const {
    must(export_world(world, folder / "text"));
    const std::string text = read_file(folder / "text");
    return text.substr(text.find('\n'));
  }
  void build_a_little() const {
    const Remembering opened(path, now);
    opened.fill(1, {{-40, -2, 0}, {40, 3, 3}}, block("glass"));
    opened.set(2, {0, 9, 0}, "lamp");
    opened.file->put("player", "here");
    opened.file->put("entities/a", "a cat");
    opened.file->put("entities/b", "a ball");
  }
  void make_version_1() const {
    std::filesystem::remove(path + "-journal");
    write_file(path, version_1);
  }

  TempFolder folder;
  std::string path = folder / "world";
  UnixTime now = 1000;
  std::string version_1;
};

// Version 1 is version 2 without the log and the values' tally. tests/server opens a real one.
class Upgrade : public HistoryFile {
 protected:
  Upgrade() {
    {
      const auto file = must(WorldFile::open(path, blocks(), {1, "flat"}));
      World world({blocks(), generator("flat"), file, make_inline_runner()});
      fill(world, {{-40, -2, 0}, {40, 3, 3}}, "glass");
      file->put("player", "here");
    }
    run_sql(path,
            "DROP TABLE steps; DROP TABLE changes; DROP TABLE reach; DELETE FROM tallies WHERE "
            "dimension = 0; PRAGMA user_version = 1; VACUUM");
    version_1 = read_file(path);
    text = text_of(path);
  }
  void upgrade() const { History(must(WorldFile::open(path, blocks(), {})), {}).start(); }

  std::string text;
};

TEST_F(Upgrade, WaitsForTheFirstWrite) {
  EXPECT_EQ(must(must(WorldFile::open(path, blocks(), {}))->get("player")), "here");
  EXPECT_EQ(must(prune_world(path, now)).steps, 0);
  EXPECT_THAT(must(History(must(WorldFile::open(path, blocks(), {})), {}).steps(9)), IsEmpty());
  EXPECT_TRUE(read_file(path) == version_1);
  must(WorldFile::open(path, blocks(), {}))->put("player", "here");
  EXPECT_EQ(must(check_world(path)).format_version, 2);
  EXPECT_EQ(text_of(path), text);
}

TEST_F(Upgrade, AFaultAtEachWriteLeavesOneVersionOrTheOtherWhole) {
  for (const int lasting : {1, 1000}) {
    int failing = 0;
    for (int acts = 1; failing <= acts; ++failing) {
      make_version_1();
      {
        FaultyDisk disk;
        acts = 0;
        disk.before = [&](FaultyDisk::Act, const std::string&) {
          const int act = acts++;
          return act >= failing && act < failing + lasting ? SQLITE_FULL : 0;
        };
        upgrade();
      }
      ASSERT_EQ(text_of(path), text) << failing;
      upgrade();
      ASSERT_EQ(must(check_world(path)).format_version, 2);
      ASSERT_EQ(text_of(path), text) << failing;
    }
    EXPECT_GT(failing, 10);
  }
}

TEST_F(Upgrade, AKillAtEachWriteLeavesOneVersionOrTheOtherWhole) {
  std::set<int> versions;
  for (int status = 1, acts_allowed = 0; status != 0; ++acts_allowed) {
    make_version_1();
    const pid_t child = fork();
    if (child == 0) {
      FaultyDisk disk;
      disk.before = [&](FaultyDisk::Act, const std::string&) {
        return acts_allowed-- == 0 ? raise(SIGKILL) : 0;
      };
      upgrade();
      _exit(0);
    }
    waitpid(child, &status, 0);
    ASSERT_EQ(text_of(path), text) << acts_allowed;
    versions.insert(must(check_world(path)).format_version);
    ASSERT_LT(acts_allowed, 200);
  }
  EXPECT_THAT(versions, ElementsAre(1, 2));
}

TEST_F(HistoryFile, AnotherProgramsEditsAreLoggedOnceThereIsAHistoryAndNotBefore) {
  const auto edit_plainly = [&](std::string_view name) {
    const Remembering opened(must(WorldFile::open(path, blocks(), {1, "flat"})));
    put(opened.world(), {0, 9, 0}, name);
    return must(opened.history.who("overworld", {0, 9, 0}, 9)).size();
  };
  EXPECT_EQ(edit_plainly("snow"), 0);
  build_a_little();
  EXPECT_EQ(edit_plainly("stone"), 2);
  Remembering opened(path, now);
  EXPECT_EQ(must(opened.history.undo({2})).changed, 0);
  EXPECT_EQ(opened.at({0, 9, 0}), "stone");
}

TEST_F(HistoryFile, UndoingAFillOfUntouchedLandLoadsNothingAndLeavesNoEdits) {
  {
    Remembering opened(path, now);
    opened.fill(1, {{-70, -40, -70}, {70, 40, 70}}, block("stone"));
    opened.world().trim();
    const std::int64_t filled = must(opened.history.steps(1)).front().changed;
    EXPECT_EQ(must(opened.history.undo({1})).changed, filled);
    EXPECT_EQ(opened.world().stats().chunks, 0);
  }
  EXPECT_EQ(must(check_world(path)).dimensions.front().edited_chunks, 0);
}

TEST_F(HistoryFile, AnInterruptedUndoChangesNothing) {
  build_a_little();
  const std::string before = text_of(path);
  for (int turn = 0;; ++turn) {
    int asked = 0;
    const Result<Step> made = Remembering(path, now).history.undo(
        {.author = 1, .is_interrupted = [&] { return asked++ == turn; }});
    if (made) {
      EXPECT_GT(turn, 8);
      break;
    }
    ASSERT_EQ(kind_of(made), ErrorKind::abandoned);
    ASSERT_EQ(text_of(path), before);
  }
}

TEST_F(HistoryFile, UndoWorksWhileTheDiskRefusesAndIsSavedAfterwards) {
  {
    FaultyDisk disk;
    std::atomic<int> error = 0;
    disk.before = [&](FaultyDisk::Act, const std::string&) { return error.load(); };
    Remembering opened(path, now);
    error = SQLITE_FULL;
    for (int x = 0; x < 300; ++x) {
      opened.set(1, {x % 8, 5, x / 8}, "lamp");
      ASSERT_TRUE(x % 100 != 0 || !opened.file->save());
    }
    for (int x = 0; x < 299; ++x) {
      ASSERT_EQ(must(opened.history.undo({1})).changed, 1);
    }
    EXPECT_EQ(must(opened.history.steps(1000)).size(), 599);
    error = 0;
  }
  Remembering opened(path, now);
  EXPECT_EQ(opened.at({0, 5, 0}) + opened.at({1, 5, 0}), "lampair");
  EXPECT_EQ(must(opened.history.redo({1})).changed, 1);
}

TEST_F(HistoryFile, PruningDropsOldStepsAndCheckpointsAndLeavesTheWorld) {
  {
    Remembering opened(path, now);
    for (int x = 0; x < 3000; ++x) {
      now = 1000 + x;
      opened.set(1, {x % 30, 5, x / 30}, x % 2 == 0 ? "lamp" : "glass");
      if (x == 100 || x == 2995) {
        must(opened.history.add_checkpoint({1}, x == 100 ? "old" : "new"));
      }
    }
  }
  const auto bytes = std::filesystem::file_size(path);
  const Pruned pruned = must(prune_world(path, 1000 + 2989));
  EXPECT_EQ(pruned.steps, 2990);
  EXPECT_THAT(pruned.checkpoints, ElementsAre("old"));
  EXPECT_LT(std::filesystem::file_size(path), bytes);
  const WorldReport report = must(check_world(path));
  EXPECT_THAT(report.damage, IsEmpty());
  EXPECT_EQ(report.steps, 10);
  EXPECT_EQ(report.dimensions.front().edited_cells, 3000);

  Remembering opened(path, now);
  EXPECT_THAT(must(opened.history.who("overworld", {0, 5, 0}, 9)), IsEmpty());
  EXPECT_THAT(error_of(opened.history.find_moment("old")), HasSubstr("unknown checkpoint 'old'"));
  EXPECT_THAT(error_of(opened.history.restore({1}, 50)),
              HasSubstr("no longer reaches back to step 50"));
  for (int step = 0; step < 10; ++step) {
    EXPECT_EQ(must(opened.history.undo({1})).changed, 1);
  }
  EXPECT_THAT(error_of(opened.history.undo({1})), HasSubstr("nothing to undo"));
  EXPECT_EQ(must(opened.history.restore({1}, must(opened.history.find_moment("new")))).changed, 6);
}

TEST_F(HistoryFile, DamagedRowsOfTheLogAreNamedAndCostNothingElse) {
  build_a_little();
  run_sql(path,
          "UPDATE changes SET sum = sum + 1 WHERE x = 0; UPDATE game SET sum = 1 WHERE key LIKE "
          "'%stacks/1/%'");
  EXPECT_THAT(must(check_world(path)).damage,
              Contains(HasSubstr("the history of the column at x = 0, z = 0 in overworld")));
  {
    Remembering opened(path, now);
    EXPECT_EQ(must(opened.file->get("missing")), std::nullopt);
    EXPECT_EQ(kind_of(opened.history.undo({2})), ErrorKind::damaged);
    EXPECT_EQ(opened.at({0, 9, 0}), "lamp");
    opened.set(2, {1, 9, 0}, "snow");
    must(opened.file->save());
    EXPECT_EQ(must(opened.history.undo({2})).changed, 1);
  }
  must(export_world(path, folder / "text", OnDamage::salvage));
  must(import_world(folder / "text", folder / "mended", blocks()));
  EXPECT_THAT(must(check_world(folder / "mended")).damage, IsEmpty());
  EXPECT_EQ(Remembering(folder / "mended", now).at({0, 9, 0}), "lamp");
}

TEST_F(HistoryFile, LostRowsOfTheLogAreNamedAndAMendedHistoryStartsAfterThem) {
  for (const char* loss :
       {"DELETE FROM changes WHERE x = 0", "DELETE FROM steps",
        "DELETE FROM game WHERE key LIKE '%history/start'",
        "UPDATE changes SET data = x'00ff' WHERE x = 0", "UPDATE steps SET data = x'0001'"}) {
    SCOPED_TRACE(loss);
    std::filesystem::remove(path);
    std::filesystem::remove(folder / "mended");
    build_a_little();
    run_sql(path, loss);
    EXPECT_THAT(must(check_world(path)).damage, Contains(HasSubstr("history")));
    EXPECT_FALSE(Remembering(path, now).history.undo({2}));
    must(export_world(path, folder / "text", OnDamage::salvage));
    must(import_world(folder / "text", folder / "mended", blocks()));
    EXPECT_THAT(must(check_world(folder / "mended")).damage, IsEmpty());
    Remembering mended(folder / "mended", now);
    EXPECT_THAT(error_of(mended.history.undo({2})), HasSubstr("no longer reaches back"));
    EXPECT_THAT(error_of(mended.history.restore({2}, 0)), HasSubstr("no longer reaches back"));
    mended.set(2, {0, 9, 0}, "snow");
    must(mended.history.undo({2}));
    EXPECT_EQ(mended.at({0, 9, 0}), "lamp");
  }
}

TEST_F(HistoryFile, AWorldThatIsNotTheFilesIsRefusedAndSoIsWhatTheActorVetoes) {
  build_a_little();
  const Remembering opened(path, now);
  const Remembering other("", now);
  for (const std::shared_ptr<World>& wrong :
       {std::shared_ptr<World>(), other.worlds.at("overworld"), opened.worlds.at("under")}) {
    History history(opened.file, [&](std::string_view) { return wrong; });
    EXPECT_EQ(kind_of(history.undo({2})), ErrorKind::invalid);
  }
  History history = opened.history;
  const auto veto = [](const Region& part) {
    return part.box.contains(BlockPos{0, 9, 0}) ? fail("mine") : Result<>();
  };
  EXPECT_EQ(kind_of(history.undo({.author = 2, .veto = veto})), ErrorKind::vetoed);
  EXPECT_EQ(opened.at({0, 9, 0}), "lamp");
  Box heard;
  opened.world().listen_to_unloaded([&](const Box& cells) { heard = heard | cells; });
  must(history.undo({.author = 1, .veto = veto}));
  EXPECT_TRUE(heard.contains(BlockPos{-40, 0, 0}) && heard.contains(BlockPos{40, 3, 3}));
}

TEST_F(HistoryFile, AWorldWhoseLogHasLostItsPagesStillOpensAndSaves) {
  constexpr std::size_t page_bytes = 4096;
  build_a_little();
  const std::string sound = read_file(path);
  int log_pages = 0;
  for (std::size_t start = page_bytes; start < sound.size(); start += page_bytes) {
    write_file(path, std::string(sound).replace(start, page_bytes, page_bytes, 'x'));
    const std::vector<std::string> damage = must(check_world(path)).damage;
    if (!damage.front().starts_with("the history")) {
      continue;
    }
    ++log_pages;
    {
      const Remembering opened(path, now);
      opened.fill(1, {{0, 20, 0}, {40, 20, 0}}, block("snow"));
      must(opened.file->save());
    }
    Remembering opened(path, now);
    EXPECT_EQ(opened.at({40, 20, 0}) + opened.at({0, 9, 0}), "snowlamp");
    EXPECT_THAT(error_of(opened.history.restore({1}, 1)), HasSubstr("no longer reaches back"));
  }
  EXPECT_EQ(log_pages, 3);
}

// Either the check names it, or the world is whole and can be saved. Opening never hides a loss.
TEST_F(HistoryFile, NoFlippedBitInTheFirstPageOrTheValuesGoesUnnamed) {
  build_a_little();
  const std::string sound = read_file(path);
  const std::string text = text_of(path);
  const std::size_t values_page = sound.find("a cat") / 4096 * 4096;
  std::vector<std::size_t> bits;
  for (std::size_t byte = 0; byte < 4096; ++byte) {
    for (const std::size_t at : {byte, values_page + byte}) {
      const bool is_header = at < 130 || (at >= values_page && byte < 24);
      if (is_header || (sound[at] != 0 && at % (at < 4096 ? 5 : 1) == 0)) {
        bits.push_back(8 * at + hash(1, at) % 8);
      }
    }
  }
  bits.push_back(8 * 18 + 1);  // SQLite then takes it to be read-only
  const FaultyDisk without_syncs;
  for (const std::size_t bit : bits) {
    SCOPED_TRACE(testing::Message() << "byte " << bit / 8 << ", bit " << bit % 8);
    std::string bytes = sound;
    bytes[bit / 8] = static_cast<char>(bytes[bit / 8] ^ 1 << bit % 8);
    write_file(path, bytes);
    const Result<WorldReport> report = check_world(path);
    const bool is_passed = report && report->damage.empty();
    ASSERT_TRUE(!is_passed || text_of(path) == text);
    const auto file = WorldFile::open(path, blocks(), {});
    ASSERT_TRUE(file || !is_passed) << error_of(file);
    if (file) {
      ASSERT_EQ((*file)->get("player").value_or("here"), "here");
      ASSERT_EQ(
          (*file)->get_all("entities/").map([](const auto& all) { return all.size(); }).value_or(2),
          2);
      (*file)->put("player", "there");
      ASSERT_TRUE((*file)->save() || !is_passed);
    }
  }
}

TEST_F(HistoryFile, TriggersInAFileNeverRunAndAWriteAheadLogIsNamed) {
  build_a_little();
  run_sql(path, "CREATE TRIGGER wipe AFTER INSERT ON game BEGIN DELETE FROM edits; END");
  EXPECT_THAT(must(check_world(path)).damage, IsEmpty());
  Remembering(path, now).file->put("player", "there");
  EXPECT_EQ(Remembering(path, now).at({0, 9, 0}), "lamp");
  run_sql(path, "PRAGMA journal_mode = WAL");
  EXPECT_THAT(error_of(WorldFile::open(path, blocks(), {})), HasSubstr("write-ahead log"));
}

TEST_F(HistoryFile, UntouchedLandAndABackupsOwnerGoOnDuringASync) {
  build_a_little();
  FaultyDisk disk;
  std::promise<void> syncing;
  std::promise<void> released;
  std::atomic<bool> holds = false;
  disk.before = [&](FaultyDisk::Act act, const std::string&) {
    if (act == FaultyDisk::Act::sync && holds.exchange(false)) {
      syncing.set_value();
      released.get_future().wait();
    }
    return 0;
  };
  const Remembering opened(path, now);
  must(opened.file->save());
  holds = true;
  opened.set(1, {900, 5, 900}, "snow");
  auto backup =
      std::async(std::launch::async, [&] { return opened.file->back_up(folder / "copy"); });
  syncing.get_future().wait();
  EXPECT_EQ(opened.at({5000, -1, 5000}), "grass");
  EXPECT_THAT(must(opened.file->summarize({3, 40, 40})), IsEmpty());
  opened.set(1, {5000, 5, 5000}, "lamp");
  released.set_value();
  must(backup.get());
  Remembering copy(folder / "copy", now);
  EXPECT_EQ(copy.at({900, 5, 900}) + copy.at({5000, 5, 5000}), "snowlamp");
  EXPECT_EQ(must(copy.history.undo({1})).changed, 1);
}

TEST_F(HistoryFile, EveryColumnOfALargeWorldIsFoundWhileItIsListed) {
  constexpr int columns = 5000;
  const auto cube = std::make_shared<const PaletteCube>(block("snow"));
  {
    const auto file = must(WorldFile::open(path, blocks(), {1, "flat"}));
    for (int i = 0; i < columns; ++i) {
      file->write(std::array{ChunkEdits{{i % 70 - 35, 0, 2 * (i / 70) - 50}, cube}});
    }
  }
  const auto file = must(WorldFile::open(path, blocks(), {}));
  for (int i = 3 * columns - 1; i >= 0; --i) {
    ASSERT_EQ(must(file->read({i % columns % 70 - 35, 2 * (i % columns / 70) - 50})).size(), 1);
  }
}

TEST_F(HistoryFile, AMistakeInItsTextIsNamedWithItsLine) {
  const std::string start = "terrapin-world 2\nseed 1\ndimension overworld flat 1\n";
  const std::string step = "step 1 0 1 set \"\" overworld 0 0 0 0 0 0 1 0 0\n";
  const std::string change = "change overworld 0 0 0 0 1 1 direct 1\n";
  for (const auto& [lines, error] : std::vector<std::pair<std::string, std::string>>{
           {step + step, "5: the steps must come in order"},
           {"cells 0 1 - snow 0\n", "4: that must follow a `change`"},
           {change, "5: the change before this line has no cells"},
           {change + "cells 32767 2 - snow 0\n", "5: '2' must be a whole number from 1 to 1"},
           {change + "cells 0 1 - snwo 0\n", "5: unknown block 'snwo'"},
           {std::string(change).append("cells 0 1 - snow 0\n").append(change),
            "6: the changes of a column must come in the order"}}) {
    write_file(folder / "text", start + lines + "end\n");
    EXPECT_THAT(error_of(import_world(folder / "text", path, blocks())), HasSubstr(error));
  }
  EXPECT_THAT(error_of(import_world("/dev/zero", path, blocks())),
              HasSubstr("not a world's text export"));
}

}  // namespace

}  // namespace terrapin::test
