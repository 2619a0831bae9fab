#include "store/log/log_scan.hpp"

#include <fmt/format.h>
#include "store/log/log_tables.hpp"
#include "store/world_text.hpp"

namespace terrapin::store {
namespace {

class LogScan {
 public:
  LogScan(sql::Database& database, const Catalogue& catalogue, std::ostream* text,
          WorldReport& report)
      : database_(database), catalogue_(catalogue), text_(text), report_(report) {}

  void read_steps() {
    for (const RowKey& key : find_keys("steps", "SELECT first, 0, 0, 0 FROM steps ORDER BY first",
                                       "SELECT first, 0, 0, 0 FROM steps ORDER BY first DESC")) {
      Result<std::vector<StepRecord>> page = fail("it cannot be found");
      const Result<> read =
          database_.run("SELECT first, data, sum FROM steps WHERE first = ?", {key[0]},
                        [&](sql::Row row) { page = read_steps_row(row); });
      if (!read || !page) {
        report_.damage.push_back(fmt::format("the history's steps from {} on are damaged: {}",
                                             key[0], (read ? page.error() : read.error()).message));
        continue;
      }
      for (const StepRecord& step : *page) {
        take(step);
      }
    }
  }

  void read_changes() {
    for (const RowKey& row_key :
         find_keys("changes", "SELECT dimension, x, z, first FROM changes ORDER BY 1, 2, 3, 4",
                   "SELECT dimension, x, z, first FROM changes ORDER BY 1 DESC, 2 DESC, 3 DESC, 4 "
                   "DESC")) {
      const auto [dimension, x, z, first] = row_key;
      const auto as_column = [](std::int64_t chunks) {
        return static_cast<int>(std::clamp<std::int64_t>(chunks, -(1 << 25), 1 << 25));
      };
      const ColumnKey key{static_cast<int>(dimension), {as_column(x), as_column(z)}};
      std::vector<LogEntry> entries;
      Result<> sound = fail("a row cannot be found");
      const Result<> read = database_.run(
          "SELECT first, count, era, data, sum FROM changes WHERE (dimension, x, z, first) = (?, "
          "?, ?, ?)",
          {dimension, x, z, first}, [&](sql::Row row) {
            sound =
                read_changes_row(row, key, blocks_by_position(catalogue_.blocks.size()), entries);
          });
      sound = dimension_name(key).empty() ? fail("there is no such dimension") : sound;
      if (!read || !sound) {
        note_damage(key, (read ? sound : read).error().message);
        continue;
      }
      for (const LogEntry& entry : entries) {
        take(key, entry);
      }
    }
  }

 private:
  using RowKey = std::array<std::int64_t, 4>;

  // Past a page that cannot be read, it comes from the other end.
  std::set<RowKey> find_keys(std::string_view table, const char* upward, const char* downward) {
    std::set<RowKey> keys;
    const auto take_key = [&](sql::Row row) {
      keys.insert({row.integer(0), row.integer(1), row.integer(2), row.integer(3)});
    };
    if (!database_.run(upward, {}, take_key)) {
      report_.damage.push_back(fmt::format("the history's table of {} cannot all be read", table));
      std::ignore = database_.run(downward, {}, take_key);
    }
    return keys;
  }

  std::string dimension_name(ColumnKey key) const {
    return key.dimension >= 1 && key.dimension <= std::ssize(catalogue_.dimensions)
               ? catalogue_.dimensions[key.dimension - 1].name
               : "";
  }

  void note_damage(ColumnKey key, std::string_view why) {
    if (damaged_.insert(key).second) {
      report_.damage.push_back(fmt::format(
          "the history of the column at x = {}, z = {} in {} is damaged: {}",
          key.column.x * chunk_size, key.column.z * chunk_size, dimension_name(key), why));
    }
  }

  void take(const StepRecord& step) {
    report_.steps += step.is_checkpoint() ? 0 : 1;
    const auto dimension =
        std::ranges::find(catalogue_.dimensions, step.dimension, &Catalogue::Dimension::name);
    homes_.add(step, static_cast<int>(dimension - catalogue_.dimensions.begin()) + 1);
    if (text_ != nullptr) {
      *text_ << fmt::format("step {} {} {} {} {} {} {} {} {} {} {}\n", step.id, step.time,
                            static_cast<std::int64_t>(step.author), as_word(step.kind),
                            as_word(step.detail), as_word(step.dimension), to_string(step.box.min),
                            to_string(step.box.max), step.changed, step.undoes, step.below);
    }
  }

  // Without that, an undo would pass this column by.
  bool is_reached(ColumnKey key, StepId step) {
    bool is_listed = !homes_.needs_reach(step, key);
    if (!is_listed) {
      std::ignore = database_.run(
          "SELECT 1 FROM reach WHERE (step, dimension, x, z) = (?, ?, ?, ?)",
          {static_cast<std::int64_t>(step), key.dimension, key.column.x, key.column.z},
          [&](sql::Row) { is_listed = true; });
    }
    return is_listed;
  }

  void take(ColumnKey key, const LogEntry& entry) {
    if (!is_reached(key, entry.step)) {
      note_damage(key,
                  "it is missing from the index of steps, which an export and import make again");
    }
    if (text_ == nullptr) {
      return;
    }
    const auto name = [&](std::uint16_t edit) -> std::string_view {
      return edit == unedited ? as_generated_word : std::string_view(catalogue_.blocks[edit]);
    };
    *text_ << fmt::format("change {} {} {} {} {} {} {}\n", as_word(dimension_name(key)),
                          to_string(origin_of({key.column.x, entry.y, key.column.z})), entry.index,
                          entry.step, entry.era, entry.is_consequence ? "consequence" : "direct",
                          entry.changed);
    for (const CellRun& run : entry.runs) {
      *text_ << fmt::format("cells {} {} {} {} {}\n", run.start, run.length, name(run.before),
                            name(run.after), run.takes_back);
    }
    for (const auto& [cell, before, after] : entry.entities) {
      *text_ << fmt::format("text {} {} {}\n", cell, as_word(before), as_word(after));
    }
  }

  sql::Database& database_;
  const Catalogue& catalogue_;
  std::ostream* text_;
  WorldReport& report_;
  StepHomes homes_;
  std::set<ColumnKey> damaged_;
};

}  // namespace

void scan_log(sql::Database& database, const Catalogue& catalogue, std::ostream* text,
              WorldReport& report) {
  LogScan scan(database, catalogue, text, report);
  scan.read_steps();
  scan.read_changes();
}

}  // namespace terrapin::store
