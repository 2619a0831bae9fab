#include <sys/wait.h>
#include <unistd.h>

#include <csignal>

#include "core/faulty_disk.hpp"
#include "support/files.hpp"
#include "support/worlds.hpp"
#include "terrapin/store/world_file.hpp"
#include "terrapin/store/world_tools.hpp"

namespace terrapin::test {
namespace {

using Act = FaultyDisk::Act;

// Each transaction writes its number into three chunks of different columns.
class Ledger {
 public:
  explicit Ledger(const std::string& path)
      : file(must(WorldFile::open(path, blocks(), {1, "flat"}))) {
    for (const BlockPos p : cells) {
      must(world_.load({p, p}, Readiness::blocks));
    }
  }

  void write(int number) {
    Edit edit = world_.edit();
    for (const BlockPos p : cells) {
      must(edit.set(p, block_for(number)));
      must(edit.set_entity(p, std::to_string(number).append(number % 3 * 3000, ' ')));
    }
  }

  /// Throws unless all of one transaction is there.
  int read() const {
    const auto number_at = [&](BlockPos p) {
      return static_cast<int>(std::strtol(std::string(world_.entity_at(p)).c_str(), nullptr, 10));
    };
    const int number = number_at(cells[0]);
    for (const BlockPos p : cells) {
      if (number_at(p) != number || world_.cell_at(p).block != block_for(number)) {
        throw std::runtime_error("a transaction is torn");
      }
    }
    return number;
  }

  std::shared_ptr<WorldFile> file;

 private:
  static BlockId block_for(int number) { return static_cast<BlockId>(number % blocks()->size()); }

  static constexpr std::array<BlockPos, 3> cells{{{0, 750, 0}, {-900, 750, 40}, {70000, 750, 0}}};
  World world_{{blocks(), generator("flat"), file, make_inline_runner()}};
};

[[noreturn]] void write_for_ever(const std::string& path, int pipe) {
  Ledger ledger(path);
  for (int number = ledger.read() + 1;; ++number) {
    ledger.write(number);
    if (number % 2 == 0 && ledger.file->save() && write(pipe, &number, sizeof number) < 0) {
      _exit(1);
    }
  }
}

TEST(Durability, HundredsOfKillsLoseNoSaveAndTearNoEdit) {
  const TempFolder folder;
  Dice dice(1);
  int acknowledged = 0;
  for (int round = 0; round < 300; ++round) {
    std::array<int, 2> ends{};
    ASSERT_EQ(pipe(ends.data()), 0);
    const pid_t child = fork();
    if (child == 0) {
      try {
        write_for_ever(folder / "world", ends[1]);
      } catch (...) {
        std::terminate();  // or the child would go on with the tests
      }
    }
    close(ends[1]);
    // Some die as they open the file, and the rest while they write.
    ASSERT_TRUE(round % 4 == 0 || read(ends[0], &acknowledged, sizeof acknowledged) > 0);
    usleep(dice.between(0, 6000));
    kill(child, SIGKILL);
    waitpid(child, nullptr, 0);
    while (read(ends[0], &acknowledged, sizeof acknowledged) > 0) {
    }
    close(ends[0]);
    if (round % 3 != 1) {  // or the next child has the recovery to do
      ASSERT_GE(Ledger(folder / "world").read(), acknowledged) << round;
    }
  }
  EXPECT_GT(acknowledged, 400);
  EXPECT_THAT(must(check_world(folder / "world")).damage, testing::IsEmpty());
}

TEST(Durability, EachWriteAndSyncMayFailAndSavingResumes) {
  for (const int error : {SQLITE_FULL, SQLITE_IOERR_WRITE}) {
    for (const int lasting : {1, 1000}) {
      std::atomic<int> acts = 1000;
      int failing = 0;
      for (; failing <= acts; ++failing) {  // until the save is over before its turn to fail
        const TempFolder folder;
        FaultyDisk disk;
        std::atomic<bool> is_mended = true;
        disk.before = [&](Act, const std::string&) {
          const int act = is_mended ? -1 : acts++;
          return act >= failing && act < failing + lasting ? error : 0;
        };
        {
          Ledger ledger(folder / "world");
          ledger.write(1);
          must(ledger.file->save());
          acts = 0;
          is_mended = false;
          ledger.write(2);
          const bool is_saved = ledger.file->save().has_value();
          is_mended = true;
          EXPECT_TRUE(!is_saved || failing >= acts || lasting == 1) << failing;
          // As if it were killed now.
          for (const std::string ending : {"", "-journal"}) {
            write_file(folder / "copy" + ending, read_file(folder / "world" + ending));
          }
          EXPECT_GE(Ledger(folder / "copy").read(), is_saved ? 2 : 1) << failing;
          must(ledger.file->save());
          EXPECT_FALSE(ledger.file->trouble());
        }
        ASSERT_EQ(Ledger(folder / "world").read(), 2) << failing;
      }
      EXPECT_GT(failing, 20);
    }
  }
}

// Of the file and its journal, each may have all that was written, or only what was synced.
TEST(Durability, ThePowerMayBeCutAtEachWriteAndSync) {
  const TempFolder folder;
  struct Moment {
    std::array<std::string, 2> files;
    int acknowledged;
  };
  std::vector<Moment> moments;
  {
    const std::array paths{folder / "world", folder / "world-journal"};
    std::array<std::string, 2> synced;
    std::atomic<int> acknowledged = 0;
    FaultyDisk disk;
    disk.before = [&](Act act, const std::string& path) {
      const std::array written{read_file(paths[0]), read_file(paths[1])};
      for (int choice = 0; choice < 4; ++choice) {
        moments.push_back({{(choice & 1) != 0 ? written[0] : synced[0],
                            (choice & 2) != 0 ? written[1] : synced[1]},
                           acknowledged});
      }
      const int which = path.ends_with("-journal") ? 1 : 0;
      synced[which] = act == Act::sync ? written[which] : synced[which];
      return 0;
    };
    Ledger ledger(paths[0]);
    for (int number = 1; number <= 3; ++number) {
      ledger.write(number);
      must(ledger.file->save());
      acknowledged = number;
    }
    moments.push_back({synced, 3});
  }
  ASSERT_GT(moments.size(), 300);
  const FaultyDisk without_syncs;
  for (const Moment& moment : moments) {
    write_file(folder / "cut", moment.files[0]);
    write_file(folder / "cut-journal", moment.files[1]);
    ASSERT_GE(Ledger(folder / "cut").read(), moment.acknowledged) << &moment - moments.data();
  }
}

TEST(Durability, AReadOnlyWorldOpensKeepsItsEditsAndSavesWhenItCan) {
  const TempFolder folder;
  Ledger(folder / "world").write(1);
  {
    FaultyDisk disk;
    disk.is_read_only = true;
    Ledger ledger(folder / "world");
    EXPECT_EQ(ledger.read(), 1);
    ledger.write(2);
    EXPECT_THAT(error_of(ledger.file->save()), HasSubstr("readonly"));
    EXPECT_TRUE(ledger.file->trouble());
    disk.is_read_only = false;
    must(ledger.file->save());
    EXPECT_FALSE(ledger.file->trouble());
  }
  EXPECT_EQ(Ledger(folder / "world").read(), 2);
}

}  // namespace
}  // namespace terrapin::test
