#include "terrapin/world/history.hpp"

#include <fmt/format.h>
#include <charconv>
#include "base/errors.hpp"
#include "terrapin/base/spelling.hpp"
#include "world/history/questions.hpp"
#include "world/history/reversal.hpp"

namespace terrapin {
namespace {

using store::LogReader;
using store::OpenFile;
using store::StackMove;
using store::StepRecord;
using streaming::Reversal;
using streaming::Selection;

constexpr std::size_t most_checkpoint_bytes = 100;

// A dimension that has never been opened has no history, and its number 0 matches nothing.
std::optional<store::Place> place_of(OpenFile& file, const std::optional<Region>& region) {
  constexpr Box every_world{{-max_coordinate, -most_y, -max_coordinate},
                            {max_coordinate, most_y, max_coordinate}};
  if (!region) {
    return std::nullopt;
  }
  const Box box = region->box & every_world;
  return store::Place{box.empty() ? 0 : file.find_dimension(region->dimension).value_or(0), box};
}

// For a file without a history, that of the next step.
StepId first_era_of(OpenFile& file) {
  const std::scoped_lock queue(file.queue_mutex);
  return file.marks.first_era().value_or(file.last_step + 1);
}

Result<> check_kept(OpenFile& file, StepId id, StepId era) {
  if (id > file.last_step) {
    return fail(ErrorKind::not_found, fmt::format("there has been no step {}; the last is {}", id,
                                                  file.last_step.load()));
  }
  if (const StepId first = first_era_of(file); era < first) {
    return fail(ErrorKind::not_found,
                fmt::format("the history no longer reaches back to step {}; it starts with step {}",
                            id, first));
  }
  return {};
}

Result<StepRecord> find_kept_step(OpenFile& file, LogReader& log, StepId id) {
  return check_kept(file, id, id)
      .and_then([&] { return log.find_step(id); })
      .and_then([&](const StepRecord* step) -> Result<StepRecord> {
        if (step == nullptr || step->is_checkpoint()) {
          return fail(ErrorKind::not_found,
                      step == nullptr
                          ? fmt::format("step {} is not an edit that the history holds", id)
                          : fmt::format("step {} is the checkpoint '{}', which can be "
                                        "restored but not undone",
                                        id, step->detail));
        }
        return *step;
      });
}

// The first era that going back to a moment takes back.
Result<StepId> era_after(OpenFile& file, StepId id) {
  std::unique_lock queue(file.queue_mutex);
  const bool is_checkpoint = std::ranges::any_of(
      file.marks.checkpoints(), [&](const auto& each) { return each.second.id == id; });
  queue.unlock();
  const StepId era = is_checkpoint ? id : id + 1;
  return check_kept(file, id, era).map([&] { return era; });
}

Result<StepRecord> top_of_stack(OpenFile& file, LogReader& log, const History::Actor& actor,
                                StackMove move) {
  const store::StackKey key{actor.author, file.find_dimension(actor.dimension).value_or(0)};
  std::unique_lock queue(file.queue_mutex);
  const store::Stacks tops = file.marks.stacks(key);
  queue.unlock();
  const StepId id = move == StackMove::undo ? tops.undo : tops.redo;
  if (id < first_era_of(file)) {
    return fail(
        ErrorKind::not_found,
        fmt::format(
            "there is nothing to {}{}", move == StackMove::undo ? "undo" : "redo",
            id != 0 ? fmt::format(": the history no longer reaches back to step {}", id) : ""));
  }
  return find_kept_step(file, log, id);
}

// One undo, redo, rollback or restore.
class TakingBack {
 public:
  TakingBack(OpenFile& file, const History::OpenWorld& open_world, const History::Actor& actor,
             std::string_view kind, const std::optional<Region>& region = {})
      : log(file),
        file_(file),
        open_world_(open_world),
        actor_(actor),
        place_(place_of(file, region)) {
    step_.author = actor.author;
    step_.kind = kind;
    step_.detail = actor.detail;
  }

  void select(const StepRecord& step) {
    selection_.steps.push_back(step.id);
    if (const std::optional<ColumnPos> column = step.only_column()) {
      if (step.dimension != last_dimension_.first) {
        last_dimension_ = {step.dimension, file_.find_dimension(step.dimension).value_or(0)};
      }
      columns_.insert({last_dimension_.second, *column});
    }
  }

  Result<Step> take_selected(AuthorId author, StackMove move = StackMove::edit,
                             StepId uncovered = 0) {
    if (selection_.steps.empty()) {
      return Step();
    }
    std::ranges::sort(selection_.steps);
    selection_.first_era = selection_.steps.front();
    selection_.is_own = [this, author](StepId id) {
      const StepRecord* step = log.find_step(id).value_or(nullptr);
      return step != nullptr && step->author == author;
    };
    return log.add_reach(selection_.steps, columns_).and_then([&] {
      return finish(move, uncovered);
    });
  }

  Result<Step> take_one(const StepRecord& step, StackMove move) {
    select(step);
    step_.undoes = step.id;
    must_find_entries_ = step.changed > 0;
    return take_selected(step.author, move, step.below);
  }

  Result<Step> take_all_from(StepId era) {
    selection_.first_era = era;
    return log.changed_columns(place_, era).and_then([&](const store::ColumnEras& changed) {
      for (const auto& [key, newest] : changed) {
        columns_.insert(key);
      }
      return finish(StackMove::edit, 0);
    });
  }

  LogReader log;

 private:
  Result<Step> finish(StackMove move, StepId uncovered) {
    const std::optional<int> dimension = file_.find_dimension(actor_.dimension);
    if (!dimension) {
      return fail(ErrorKind::not_found,
                  fmt::format("the world has no dimension '{}'", actor_.dimension));
    }
    Reversal reversal(file_, log, std::move(selection_), place_, actor_.is_interrupted);
    for (const store::ColumnKey key : columns_) {
      if (Result<> added = reversal.add_column(key); !added) {
        return fail(added.error());
      }
      if (reversal.detailed_chunks() > History::most_detailed_chunks) {
        return fail(ErrorKind::too_large, fmt::format("it would change more than {} chunks that "
                                                      "have been built in; do it a box at a time",
                                                      History::most_detailed_chunks));
      }
    }
    if (must_find_entries_ && !reversal.has_found_entries()) {
      return fail(ErrorKind::damaged,
                  fmt::format("its history has lost what step {} changed", step_.undoes));
    }
    if (const Result<> verdict = actor_.veto ? reversal.ask(actor_.veto) : Result<>(); !verdict) {
      return fail(verdict.error());
    }
    // An undo that others have left nothing for is still a step, so that the next goes further
    // back.
    if (move == StackMove::edit && reversal.changes_nothing()) {
      return Step();
    }
    return reversal.carry_out(
        open_world_,
        {.step = step_, .stack_dimension = *dimension, .move = move, .uncovered = uncovered});
  }

  OpenFile& file_;
  const History::OpenWorld& open_world_;
  const History::Actor& actor_;
  std::optional<store::Place> place_;
  StepRecord step_;
  Selection selection_;
  bool must_find_entries_ = false;
  std::set<store::ColumnKey> columns_;
  std::pair<std::string, int> last_dimension_;
};

// Another world would get the changes, and the right one would not.
History::OpenWorld checked(History::OpenWorld open_world, const OpenFile& file) {
  return [open = std::move(open_world), &file](std::string_view dimension) {
    Result<std::shared_ptr<World>> world = open ? open(dimension) : nullptr;
    const auto* store =
        world && *world ? dynamic_cast<const WorldFile*>(&(*world)->store()) : nullptr;
    if (world && (store == nullptr || &OpenFile::of(*store) != &file ||
                  OpenFile::dimension_name_of(*store) != dimension)) {
      world =
          fail(ErrorKind::invalid,
               fmt::format("the history's OpenWorld must give a World on its file's dimension '{}'",
                           dimension));
    }
    return world;
  };
}

// A few columns at a time, since nothing here has to be all or nothing.
Result<> rewind(OpenFile& file, StepId era) {
  constexpr int columns_at_once = 256;
  LogReader log(file);
  const Result<store::ColumnEras> columns = log.changed_columns(std::nullopt, era);
  if (!columns) {
    return fail(columns.error());
  }
  Result<> rewound;
  for (auto column = columns->begin(); rewound && column != columns->end();) {
    Reversal reversal(file, log, {.first_era = era}, std::nullopt, {});
    for (int count = 0; rewound && count < columns_at_once && column != columns->end();
         ++count, ++column) {
      rewound = reversal.add_column(column->first);
    }
    rewound = rewound.and_then([&] { return reversal.store_unlogged(); }).and_then([&] {
      return file.commit();
    });
  }
  const std::scoped_lock locks(file.disk_mutex, file.queue_mutex);
  file.marks.end_before(era, file.values);
  sql::Database& database = file.tables.database();
  return rewound && file.tables.has_log()
             ? database.transaction([&] { return store::keep_only(database, {.end = era}); })
             : rewound;
}

}  // namespace

History::History(std::shared_ptr<WorldFile> file, OpenWorld open_world)
    : file_(std::move(file)), open_world_(checked(std::move(open_world), OpenFile::of(*file_))) {}

void History::start(std::function<UnixTime()> clock) {
  OpenFile& file = OpenFile::of(*file_);
  file.is_recording = true;
  const std::scoped_lock disk(file.disk_mutex);
  if (!file.tables.has_log()) {
    std::ignore = file.tables.commit({});  // or else the first commit that succeeds upgrades it
  }
  if (const std::scoped_lock queue(file.queue_mutex); clock) {
    file.clock = std::move(clock);
  }
}

Result<std::vector<Step>> History::steps(std::size_t most, const std::optional<Region>& region,
                                         StepId end) const {
  OpenFile& file = OpenFile::of(*file_);
  LogReader log(file);
  const std::optional<store::Place> place = place_of(file, region);
  return place ? streaming::list_steps_in(log, *place, most, end)
               : streaming::list_steps(log, most, end);
}

Result<Step> History::step(StepId id) const {
  OpenFile& file = OpenFile::of(*file_);
  LogReader log(file);
  return find_kept_step(file, log, id);
}

Result<std::vector<CellStep>> History::who(std::string_view dimension, BlockPos cell,
                                           std::size_t most) const {
  OpenFile& file = OpenFile::of(*file_);
  LogReader log(file);
  const auto find_generated = [&] {
    return open_world_(dimension).map([&](const std::shared_ptr<World>& world) {
      Chunk land;
      world->generator().generate(chunk_of(cell), {&land, 1});
      return land.get(local_of(cell));
    });
  };
  return streaming::list_cell_steps(log, file.find_dimension(dimension).value_or(0), cell, most,
                                    find_generated);
}

Result<Step> History::next_undo(const Actor& actor) const {
  LogReader log(OpenFile::of(*file_));
  return top_of_stack(OpenFile::of(*file_), log, actor, StackMove::undo);
}

Result<Step> History::next_redo(const Actor& actor) const {
  LogReader log(OpenFile::of(*file_));
  return top_of_stack(OpenFile::of(*file_), log, actor, StackMove::redo);
}

Result<Step> History::undo(const Actor& actor) {
  OpenFile& file = OpenFile::of(*file_);
  TakingBack taking(file, open_world_, actor, "undo");
  return top_of_stack(file, taking.log, actor, StackMove::undo)
      .and_then([&](const StepRecord& step) { return taking.take_one(step, StackMove::undo); });
}

Result<Step> History::redo(const Actor& actor) {
  OpenFile& file = OpenFile::of(*file_);
  TakingBack taking(file, open_world_, actor, "redo");
  return top_of_stack(file, taking.log, actor, StackMove::redo)
      .and_then([&](const StepRecord& step) { return taking.take_one(step, StackMove::redo); });
}

Result<Step> History::undo_step(const Actor& actor, StepId id) {
  OpenFile& file = OpenFile::of(*file_);
  TakingBack taking(file, open_world_, actor, "undo");
  return find_kept_step(file, taking.log, id).and_then([&](const StepRecord& step) {
    return taking.take_one(step, StackMove::edit);
  });
}

// A clock may have been set back, so it looks a little beyond the first step that is too old.
Result<Step> History::roll_back(const Actor& actor, AuthorId whose, UnixTime since,
                                const std::optional<Region>& region) {
  constexpr int most_older_steps = 1000;
  OpenFile& file = OpenFile::of(*file_);
  TakingBack taking(file, open_world_, actor, "rollback", region);
  const StepId first = first_era_of(file);
  int older = 0;
  const auto visit = [&](const StepRecord& step) {
    older = step.time < since ? older + 1 : 0;
    if (step.id >= first && step.time >= since && step.author == whose) {
      taking.select(step);
    }
    return step.id > first && older < most_older_steps;
  };
  return taking.log.visit_steps(file.last_step + 1, visit).and_then([&] {
    return taking.take_selected(whose);
  });
}

Result<Step> History::restore(const Actor& actor, StepId id, const std::optional<Region>& region) {
  OpenFile& file = OpenFile::of(*file_);
  TakingBack taking(file, open_world_, actor, "restore", region);
  return era_after(file, id).and_then([&](StepId era) { return taking.take_all_from(era); });
}

Result<Checkpoint> History::add_checkpoint(const Actor& actor, std::string_view name) {
  OpenFile& file = OpenFile::of(*file_);
  if (name.find_first_not_of("0123456789") == std::string_view::npos ||
      name.size() > most_checkpoint_bytes) {
    return fail(ErrorKind::invalid, fmt::format("a checkpoint needs a name of at most {} bytes, "
                                                "which is not only digits: those stand for a step",
                                                most_checkpoint_bytes));
  }
  if (const std::scoped_lock queue(file.queue_mutex); file.marks.checkpoints().contains(name)) {
    return fail(ErrorKind::in_use,
                fmt::format("there is a checkpoint '{}' already; choose another name", name));
  }
  file.is_recording = true;
  const Step step =
      file.write({.step = StepRecord{{.id = ++file.last_step,
                                      .author = actor.author,
                                      .kind = std::string(StepRecord::checkpoint_kind),
                                      .detail = std::string(name)}}})
          .value();
  return Checkpoint{step.detail, step.id, step.time};
}

std::vector<Checkpoint> History::checkpoints() const {
  OpenFile& file = OpenFile::of(*file_);
  std::vector<Checkpoint> all;
  const std::scoped_lock queue(file.queue_mutex);
  for (const auto& [name, checkpoint] : file.marks.checkpoints()) {
    all.push_back(checkpoint);
  }
  std::ranges::sort(all, std::greater(), &Checkpoint::id);
  return all;
}

Result<StepId> History::find_moment(std::string_view text) const {
  StepId id = 0;
  if (const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), id);
      error == std::errc() && end == text.data() + text.size()) {
    return era_after(OpenFile::of(*file_), id).map([&](StepId) { return id; });
  }
  const std::vector<Checkpoint> all = checkpoints();
  if (const auto found = std::ranges::find(all, text, &Checkpoint::name); found != all.end()) {
    return found->id;
  }
  std::vector<std::string_view> names(all.size());
  std::ranges::transform(all, names.begin(), &Checkpoint::name);
  constexpr std::size_t most_listed = 10;
  const std::string hint = suggest(text, names);
  return fail(ErrorKind::not_found,
              fmt::format("unknown checkpoint '{}'{}", text,
                          !hint.empty() || all.size() > most_listed
                              ? hint
                              : "; this world has " + (all.empty() ? "none" : join(names))));
}

Result<std::shared_ptr<WorldFile>> History::open_past(const std::filesystem::path& path,
                                                      std::shared_ptr<const BlockTable> blocks,
                                                      std::string_view moment) {
  std::error_code ignored;
  return store::Tables::open_copy(std::filesystem::absolute(path, ignored).string(),
                                  std::move(blocks))
      .and_then([&](store::Tables tables) {
        return OpenFile::first_dimension(std::move(tables), path.string());
      })
      .and_then([&](const std::shared_ptr<WorldFile>& copy) {
        OpenFile& file = OpenFile::of(*copy);
        return History(copy, {})
            .find_moment(moment)
            .and_then([&](StepId id) { return era_after(file, id); })
            .and_then([&](StepId era) { return rewind(file, era); })
            .map([&] { return copy; });
      })
      .map_error([&](const Error& cause) {
        return prefixed(fmt::format("cannot open the past of the world '{}': ", path.string()),
                        cause);
      });
}

}  // namespace terrapin
