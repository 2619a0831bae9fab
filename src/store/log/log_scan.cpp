#include "store/log/log_scan.hpp"

#include <fmt/format.h>
#include "store/log/log_tables.hpp"
#include "store/log/marks.hpp"
#include "store/value_table.hpp"
#include "store/world_text.hpp"

namespace terrapin::store {
namespace {

class LogScan {
 public:
  LogScan(sql::Database& database, const Catalogue& catalogue, std::ostream* text,
          WorldReport& report)
      : database_(database),
        catalogue_(catalogue),
        text_(text),
        report_(report),
        marks_(survey_values(database, true).of_history),
        start_(marks_.first_era().value_or(0)) {}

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
        has_lost_page_ = true;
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
      StepId era = unknown_era;
      const Result<> read = database_.run(
          "SELECT first, count, era, data, sum FROM changes WHERE (dimension, x, z, first) = (?, "
          "?, ?, ?)",
          {dimension, x, z, first}, [&](sql::Row row) {
            era = row.integer(2);
            sound =
                read_changes_row(row, key, blocks_by_position(catalogue_.blocks.size()), entries);
          });
      sound = dimension_name(key).empty() ? fail("there is no such dimension") : sound;
      if (!read || !sound) {
        note_damage(key, (read ? sound : read).error().message);
        lose(era);
        last_entry_.reset();
        continue;
      }
      for (const LogEntry& entry : entries) {
        take(key, entry);
      }
    }
  }

  // Each row has a sum of its own. One that is gone whole shows by what refers to it.
  void find_lost_rows() {
    const bool has_named_damage = newest_lost_.has_value() || has_lost_page_;
    const auto note_loss = [&](StepId era, const std::string& what) {
      if (era >= start_ && era != 0) {
        if (!has_named_damage && !newest_lost_) {
          report_.damage.push_back("the history has lost " + what);
        }
        lose(era);
      }
    };
    for (const auto& [key, tops] : marks_.all_stacks()) {
      named_steps_.insert(named_steps_.end(), {tops.undo, tops.redo});
    }
    for (const StepId id : named_steps_) {
      if (find_step(id) == nullptr) {
        note_loss(id, fmt::format("step {}", id));
      }
    }
    for (const SeenStep& step : steps_) {
      if (step.unseen_cells > 0) {
        note_loss(step.id, fmt::format("some of what step {} changed", step.id));
      }
    }
    if (!marks_.first_era() && !steps_.empty()) {
      note_loss(unknown_era, "the note of where it starts");
    }
    for (const auto& [name, id] : checkpoints_) {
      if (id >= start_ && !marks_.checkpoints().contains(name)) {
        report_.damage.push_back(
            fmt::format("the history has lost the checkpoint {}", as_word(name)));
      }
    }
  }

  std::optional<StepId> whole_from() const {
    const StepId newest_lost = has_lost_page_ ? unknown_era : newest_lost_.value_or(0);
    const StepId counted = std::strtoull(
        read_value(database_, last_step_key).value_or(std::nullopt).value_or("").c_str(), nullptr,
        10);
    return newest_lost == 0
               ? std::nullopt
               : std::optional(
                     std::max(start_, std::min(newest_lost, std::max(newest_era_, counted)) + 1));
  }

 private:
  using RowKey = std::array<std::int64_t, 4>;
  struct SeenStep {
    StepId id = 0;
    std::int64_t unseen_cells = 0;  ///< Of those that it changed itself.
  };

  static constexpr StepId unknown_era = ~StepId{0};

  void lose(StepId era) { newest_lost_ = std::max(newest_lost_.value_or(0), era); }

  SeenStep* find_step(StepId id) {
    const auto found = std::ranges::lower_bound(steps_, id, {}, &SeenStep::id);
    return found != steps_.end() && found->id == id ? &*found : nullptr;
  }

  // Past a page that cannot be read, it comes from the other end.
  std::set<RowKey> find_keys(std::string_view table, const char* upward, const char* downward) {
    std::set<RowKey> keys;
    const auto take_key = [&](sql::Row row) {
      keys.insert({row.integer(0), row.integer(1), row.integer(2), row.integer(3)});
    };
    if (!database_.run(upward, {}, take_key)) {
      report_.damage.push_back(fmt::format("the history's table of {} cannot all be read", table));
      lose(unknown_era);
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
    for (const StepId named : {step.below, step.undoes}) {
      if (named != 0 && find_step(named) == nullptr) {
        named_steps_.push_back(named);
      }
    }
    if (step.is_checkpoint()) {
      checkpoints_[step.detail] = step.id;
    }
    // All that was lost lies before the first step that follows it.
    if (std::exchange(has_lost_page_, false)) {
      lose(step.id - 1);
    }
    steps_.push_back({step.id, step.changed});
    newest_era_ = std::max(newest_era_, step.id);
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

  void count(ColumnKey key, const LogEntry& entry) {
    if (SeenStep* step = entry.is_consequence ? nullptr : find_step(entry.step)) {
      step->unseen_cells -= entry.changed;
    }
    if (last_entry_ && last_entry_->first == key && last_entry_->second + 1 != entry.index &&
        last_era_ >= start_) {
      note_damage(key, "some of its rows are missing");
      lose(entry.era);
    }
    last_entry_ = {key, entry.index};
    last_era_ = entry.era;
    newest_era_ = std::max(newest_era_, entry.era);
  }

  void take(ColumnKey key, const LogEntry& entry) {
    count(key, entry);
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
  Marks marks_;
  StepId start_;
  std::vector<SeenStep> steps_;
  std::vector<StepId> named_steps_;  // that may be missing
  std::map<std::string, StepId> checkpoints_;
  std::optional<std::pair<ColumnKey, std::int64_t>> last_entry_;  // and its index
  StepId last_era_ = 0;
  StepId newest_era_ = 0;
  std::optional<StepId> newest_lost_;
  bool has_lost_page_ = false;  // of steps, since the last sound one
  StepHomes homes_;
  std::set<ColumnKey> damaged_;
};

}  // namespace

std::optional<StepId> scan_log(sql::Database& database, const Catalogue& catalogue,
                               std::ostream* text, WorldReport& report) {
  LogScan scan(database, catalogue, text, report);
  scan.read_steps();
  scan.read_changes();
  scan.find_lost_rows();
  return scan.whole_from();
}

}  // namespace terrapin::store
