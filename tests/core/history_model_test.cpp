// The history, against a plain model of it.
#include "core/faulty_disk.hpp"
#include "core/remembering.hpp"
#include "support/files.hpp"
#include "terrapin/store/world_tools.hpp"

namespace terrapin::test {
namespace {

constexpr std::array<const char*, 2> dimension_names{"overworld", "under"};
// Through the ground, and across the borders of eight chunks.
constexpr Box history_plot{{-3, -2, -3}, {2, 1, 2}};

struct CellState {
  std::uint16_t edit = unedited;
  std::string text;

  friend bool operator==(const CellState&, const CellState&) = default;
};

// One write to one cell. It remembers what it replaced; and an undo, what it went back to.
struct CellWrite {
  StepId step = 0;
  CellState state;
  std::shared_ptr<const CellWrite> replaced;
  bool is_undo = false;
  std::shared_ptr<const CellWrite> went_back_to;
};
using Latest = std::shared_ptr<const CellWrite>;

CellState state_of(const Latest& write) {
  return write ? write->state : CellState();
}

BlockId shown_block(const CellState& state, BlockPos cell) {
  static const std::array<Chunk, 2> land = [] {
    std::array<Chunk, 2> stack;
    generator("flat")->generate({0, -1, 0}, stack);
    return stack;
  }();
  return state.edit != unedited ? state.edit : land[chunk_of(cell).y + 1].get(local_of(cell));
}

// The plain version: a list of writes for every cell, and a list of ids for every stack.
struct HistoryModel {
  struct Cell {
    std::string dimension;
    BlockPos pos;
    Latest latest;
  };
  using StackKey = std::pair<AuthorId, std::string>;

  // Returns how many blocks changed; nothing if no cell's state would, unless it `counts_anyway`.
  std::optional<int> take_back(StepId id, const std::function<bool(StepId)>& is_selected,
                               const std::optional<Region>& region, bool counts_anyway = false) {
    std::vector<Cell> after = cells;
    int changed = 0;
    bool differs = counts_anyway;
    for (Cell& cell : after) {
      std::optional<Latest> target;
      for (Latest write = cell.latest; write && (is_selected(write->step) || write->is_undo);) {
        write = is_selected(write->step) ? target.emplace(write->replaced) : write->went_back_to;
      }
      if (target &&
          (!region || (region->dimension == cell.dimension && region->box.contains(cell.pos)))) {
        differs |= state_of(*target) != state_of(cell.latest);
        changed += shown_block(state_of(*target), cell.pos) !=
                   shown_block(state_of(cell.latest), cell.pos);
        cell.latest = std::make_shared<const CellWrite>(
            CellWrite{id, state_of(*target), cell.latest, true, *target});
      }
    }
    if (!differs) {
      return std::nullopt;
    }
    cells = after;
    return changed;
  }

  void add_edit(const Step& step, const std::string& dimension) {
    steps.push_back(step);
    undo[{step.author, dimension}].push_back(step.id);
    redo[{step.author, dimension}].clear();
  }

  std::vector<Cell> cells;
  std::vector<Step> steps;
  std::map<StackKey, std::vector<StepId>> undo;
  std::map<StackKey, std::vector<StepId>> redo;
  std::vector<StepId> checkpoints;
};

CellState observe(const Remembering& opened, const HistoryModel::Cell& cell) {
  World& world = opened.world(cell.dimension);
  must(world.load({cell.pos, cell.pos}, Readiness::blocks));
  const auto edits = world.inspect(chunk_of(cell.pos))->edits;
  return {edits ? edits->get(local_of(cell.pos)) : unedited,
          std::string(world.entity_at(cell.pos))};
}

void expect_cells(const Remembering& opened, const HistoryModel& model) {
  for (const HistoryModel::Cell& cell : model.cells) {
    ASSERT_TRUE(observe(opened, cell) == state_of(cell.latest))
        << cell.dimension << ' ' << cell.pos;
    ASSERT_EQ(opened.world(cell.dimension).cell_at(cell.pos).block,
              shown_block(state_of(cell.latest), cell.pos));
  }
}

class HistoryTrial {
 public:
  explicit HistoryTrial(std::uint64_t seed) : dice_(seed) {
    for (const char* dimension : dimension_names) {
      for_each_cell(history_plot, [&](BlockPos p) { model_.cells.push_back({dimension, p}); });
    }
    disk_.before = [this](FaultyDisk::Act, const std::string&) {
      return acts_left_-- <= 0 ? SQLITE_IOERR_WRITE : 0;
    };
    then_[0] = model_;
    opened_.emplace(path_, now_);
  }

  void take_turn() {
    now_ += dice_.between(0, 2);
    const History::Actor actor{static_cast<AuthorId>(dice_.between(1, 3)),
                               dimension_names[dice_.between(0, 5) == 0]};
    const int choice = dice_.between(0, 99);
    if (choice < 36) {
      edit(actor);
    } else if (choice < 66) {
      retrace(actor, choice < 55);
    } else if (choice < 84) {
      go_back(actor, choice % 3);
    } else if (choice < 87) {
      model_.checkpoints.push_back(
          must(history().add_checkpoint(actor, "c" + std::to_string(next_id()))).id);
    } else if (choice < 91) {
      must(opened_->file->save());
      saved_ = opened_->file->last_step_id();
    } else if (choice < 95) {
      opened_->world().trim();
    } else {
      reopen(choice < 98);
    }
    then_[opened_->file->last_step_id()] = model_;
    if (dice_.between(0, 2) == 0) {  // or else the next turn finds land unloaded
      expect_cells(*opened_, model_);
      expect_answers();
    }
  }

  void expect_past_and_text() {
    opened_.reset();
    EXPECT_THAT(must(check_world(path_)).damage, testing::IsEmpty());
    const auto moment =
        std::next(then_.begin(), dice_.between(0, static_cast<int>(then_.size()) - 1));
    const Remembering past(
        must(History::open_past(path_, blocks(), std::to_string(moment->first))));
    expect_cells(past, moment->second);
    EXPECT_EQ(must(past.history.steps(1000)).size(), moment->second.steps.size());

    must(export_world(path_, folder_ / "text"));
    path_ = folder_ / "imported";
    must(import_world(folder_ / "text", path_, blocks()));
    must(export_world(path_, folder_ / "again"));
    EXPECT_TRUE(read_file(folder_ / "text") == read_file(folder_ / "again"));
    opened_.emplace(path_, now_);
  }

 private:
  History& history() { return opened_->history; }
  StepId next_id() const { return opened_->file->last_step_id() + 1; }

  // What an edit writes is taken from the world. Other tests hold that to its own reference.
  void edit(const History::Actor& actor) {
    World& world = opened_->world(actor.dimension);
    const Box box = any_box(dice_, history_plot, dice_.between(0, 1) == 0 ? 1 : 4) & history_plot;
    must(world.load(box, Readiness::blocks));
    Edit edit = world.transaction({actor.author});
    edit.describe("fill");
    if (dice_.between(0, 4) > 0) {
      must(edit.fill(box, std::array{air, block("stone"), block("grass"),
                                     block("glass")}[dice_.between(0, 3)]));
    }
    if (dice_.between(0, 2) == 0) {
      must(edit.set_entity(box.min, std::string(dice_.between(0, 2), 'x')));
    }
    const StepId id = must(edit.commit());
    int changed = 0;
    for (HistoryModel::Cell& cell : model_.cells) {
      if (cell.dimension != actor.dimension || !box.contains(cell.pos)) {
        continue;
      }
      if (const CellState now = observe(*opened_, cell); now != state_of(cell.latest)) {
        changed += shown_block(now, cell.pos) != shown_block(state_of(cell.latest), cell.pos);
        cell.latest = std::make_shared<const CellWrite>(CellWrite{id, now, cell.latest});
      }
    }
    if (id != 0) {
      model_.add_edit(
          {.id = id, .author = actor.author, .time = now_, .kind = "fill", .changed = changed},
          actor.dimension);
    }
  }

  void retrace(const History::Actor& actor, bool is_undo) {
    std::vector<StepId>& from =
        (is_undo ? model_.undo : model_.redo)[{actor.author, actor.dimension}];
    const StepId id = next_id();
    const Result<Step> made = is_undo ? history().undo(actor) : history().redo(actor);
    ASSERT_EQ(kind_of(made), from.empty() ? std::optional(ErrorKind::not_found) : std::nullopt)
        << error_of(made);
    if (made) {
      EXPECT_EQ(made->undoes, from.back());
      const int changed = model_
                              .take_back(
                                  id, [&](StepId step) { return step == from.back(); }, {}, true)
                              .value();
      model_.steps.push_back({.id = id,
                              .author = actor.author,
                              .time = now_,
                              .kind = is_undo ? "undo" : "redo",
                              .changed = changed});
      from.pop_back();
      (is_undo ? model_.redo : model_.undo)[{actor.author, actor.dimension}].push_back(id);
    }
  }

  void go_back(const History::Actor& actor, int how) {
    if (model_.steps.empty()) {
      return;
    }
    const int count = static_cast<int>(model_.steps.size());
    const Step chosen = model_.steps[dice_.between(std::max(count - 20, 0), count - 1)];
    const std::optional<Region> region =
        how > 0 && dice_.between(0, 1) == 0
            ? std::optional(Region{actor.dimension, any_box(dice_, history_plot, 5)})
            : std::nullopt;
    const StepId id = next_id();
    const StepId moment = model_.checkpoints.empty() || dice_.between(0, 1) == 0
                              ? chosen.id
                              : model_.checkpoints.back();
    const auto is_selected = [&](StepId step) {
      const Step& own = *std::ranges::find(model_.steps, step, &Step::id);
      return std::array{step == chosen.id, own.author == chosen.author && own.time >= chosen.time,
                        step > moment}[how];
    };
    const std::optional<int> changed = model_.take_back(id, is_selected, region);
    const Step made =
        must(how == 0   ? history().undo_step(actor, chosen.id)
             : how == 1 ? history().roll_back(actor, chosen.author, chosen.time, region)
                        : history().restore(actor, moment, region));
    ASSERT_EQ(made.id, changed ? id : 0) << how;
    if (changed) {
      model_.add_edit({.id = id,
                       .author = actor.author,
                       .time = now_,
                       .kind = std::array{"undo", "rollback", "restore"}[how],
                       .changed = *changed},
                      actor.dimension);
    }
    if (how == 2 && !region) {
      expect_cells(*opened_, then_.at(moment));
    }
  }

  // A kill lets a few more writes through, and then none.
  void reopen(bool kills) {
    saved_ = kills ? saved_ : opened_->file->last_step_id();
    acts_left_ = kills ? dice_.between(0, 70) : many_acts;
    opened_.reset();
    acts_left_ = many_acts;
    opened_.emplace(path_, now_);
    // An id is counted just before its step is written, so the last one may have no step.
    const std::vector<Step> newest = must(history().steps(1));
    const std::vector<Checkpoint> checkpoints = history().checkpoints();
    const StepId kept = std::max(newest.empty() ? 0 : newest.front().id,
                                 checkpoints.empty() ? 0 : checkpoints.front().id);
    model_ = then_.at(kept);
    ASSERT_EQ(model_.steps.size(), then_.at(std::max(saved_, kept)).steps.size());
    then_.erase(then_.upper_bound(kept), then_.end());
  }

  void expect_answers() {
    const std::vector<Step> listed = must(history().steps(10'000));
    ASSERT_EQ(listed.size(), model_.steps.size());
    auto step = listed.rbegin();
    for (const Step& wanted : model_.steps) {
      ASSERT_EQ(std::tie(step->id, step->author, step->time, step->kind, step->changed),
                std::tie(wanted.id, wanted.author, wanted.time, wanted.kind, wanted.changed));
      ++step;
    }
    const HistoryModel::Cell& cell =
        model_.cells[dice_.between(0, static_cast<int>(model_.cells.size()) - 1)];
    std::vector<std::tuple<StepId, BlockId, BlockId>> wanted;
    for (Latest write = cell.latest; write; write = write->replaced) {
      const BlockId from = shown_block(state_of(write->replaced), cell.pos);
      const BlockId to = shown_block(write->state, cell.pos);
      if (from != to || state_of(write->replaced).text != write->state.text) {
        wanted.emplace_back(write->step, from, to);
      }
    }
    std::vector<std::tuple<StepId, BlockId, BlockId>> told;
    for (const CellStep& change : must(history().who(cell.dimension, cell.pos, 10'000))) {
      told.emplace_back(change.step.id, change.from, change.to);
    }
    EXPECT_EQ(told, wanted);
    const std::vector<Step> there =
        must(history().steps(10'000, Region{cell.dimension, {cell.pos, cell.pos}}));
    for (const auto& change : wanted) {
      EXPECT_EQ(std::ranges::count(there, std::get<0>(change), &Step::id), 1);
    }
  }

  static constexpr int many_acts = 1 << 30;

  Dice dice_;
  TempFolder folder_;
  std::string path_ = folder_ / "world";
  std::atomic<int> acts_left_ = many_acts;
  FaultyDisk disk_;
  UnixTime now_ = 1'000'000;
  HistoryModel model_;
  std::map<StepId, HistoryModel> then_;  // after each step
  StepId saved_ = 0;
  std::optional<Remembering> opened_;
};

TEST(History, AgreesWithAPlainModelThroughEditsUndoRollbackRestoreReopeningAndKills) {
  for (std::uint64_t seed = 1; seed <= 12; ++seed) {
    HistoryTrial trial(seed);
    for (int turn = 0; turn < 300; ++turn) {
      SCOPED_TRACE(testing::Message() << "seed " << seed << ", turn " << turn);
      turn == 250 ? trial.expect_past_and_text() : trial.take_turn();
      ASSERT_FALSE(HasFailure());
    }
  }
}

}  // namespace

}  // namespace terrapin::test
