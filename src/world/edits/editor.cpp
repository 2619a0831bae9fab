#include "world/edits/editor.hpp"

#include <fmt/format.h>

#include <utility>

namespace terrapin::streaming {
namespace {

// A listener may answer one transaction with any number of its own, and another may answer those.
// Only deeper ones can go on for ever, so they are what is counted.
constexpr int first_echo_generation = 3;
constexpr int most_echoes = 10'000;

}  // namespace

Result<> Editor::check_idle() const {
  if (world.listeners.is_calling()) {
    return fail(ErrorKind::wrong_time, "a chunk listener may not change the world");
  }
  if (vetoes.is_calling()) {
    return fail(ErrorKind::wrong_time, "a veto may not change the world");
  }
  if (is_stepping) {
    return fail(ErrorKind::wrong_time, "a rule of the processes may not change the world");
  }
  return depth_ > 0 ? fail(ErrorKind::wrong_time,
                           "the world cannot load, update or start a transaction while an Edit is "
                           "open; end it first")
                    : Result<>();
}

Result<> Editor::check_may_change() {
  if (echoes_ < most_echoes) {
    return check_idle();
  }
  Result<> endless = fail(
      ErrorKind::too_large,
      fmt::format("listeners keep editing in answer to their own edits; they were stopped after {}",
                  most_echoes));
  world.caught.note(endless);
  return endless;
}

Result<> Editor::begin(Cause cause, EditOrigin origin, bool takes_id) {
  if (takes_id && origin.step > world.config.store->last_step_id()) {
    return fail(ErrorKind::not_found,
                fmt::format("there has been no step {}; give 0 for a new one", origin.step));
  }
  return check_may_change().map([&] {
    TERRAPIN_ASSERT(drafts.empty(), "a transaction left its drafts behind");
    depth_ = 1;
    cause_ = cause;
    origin_ = origin;
    describe("edit", "");
    takes_id_ = takes_id;
    is_abandoned_ = false;
  });
}

Result<> Editor::begin_or_join(Cause cause) {
  if (depth_ == 0) {
    return begin(cause, {}, false);
  }
  ++depth_;
  return {};
}

Result<StepId> Editor::end() {
  TERRAPIN_ASSERT(depth_ > 0, "an Edit was ended twice");
  --depth_;
  return check_not_abandoned().and_then(
      [&] { return depth_ > 0 || drafts.empty() ? Result<StepId>(0) : commit(); });
}

void Editor::describe(std::string_view kind, std::string_view detail) {
  kind_ = kind;
  detail_ = detail;
}

void Editor::abandon() {
  drafts.discard();
  is_abandoned_ = true;
}

Result<> Editor::check_not_abandoned() const {
  return is_abandoned_ ? fail(ErrorKind::abandoned, "the transaction has been abandoned")
                       : Result<>();
}

Result<> Editor::ask_vetoes(Cause cause, std::span<const ChunkChange> changes) {
  Result<> verdict;
  vetoes.for_each([&](const EditVeto& veto) {
    if (verdict) {
      verdict = catch_all("a veto", [&] { return veto(cause, changes); });
    }
  });
  return verdict ? verdict : fail(ErrorKind::vetoed, verdict.error().message);
}

Result<StepId> Editor::commit() {
  Transaction made{cause_, drafts.changes(origin_)};
  if (!vetoes.empty()) {
    drafts.hide();
    if (const Result<> verdict = ask_vetoes(cause_, made.changes); !verdict) {
      drafts.discard();
      return fail(verdict.error());
    }
    drafts.show();
  }
  const StepId step =
      takes_id_ || origin_.step != 0 ? world.config.store->count_step(origin_.step) : 0;
  for (ChunkChange& change : made.changes) {
    change.origin.step = step;
  }
  if (takes_id_ && origin_.step == 0) {
    recorder.note_step({.id = step, .author = origin_.author, .kind = kind_, .detail = detail_},
                       cause_);
  } else {
    recorder.note_addition(step, cause_);
  }
  wake_processes(made.changes);
  publish({std::move(made)});
  return step;
}

void Editor::wake_processes(std::span<const ChunkChange> changes) {
  DraftHost host(*this);
  for (const ChunkChange& change : changes.first(world.config.processes ? changes.size() : 0)) {
    world.config.processes->notice_from(change.origin, host, change.cells, *change.before);
  }
}

// With what the processes have still to do, so that the two are saved together.
void Editor::store(std::vector<ChunkEdits> edits) {
  if (world.config.processes) {
    std::ranges::sort(edits, {}, &ChunkEdits::pos);
    const std::size_t sorted_count = edits.size();
    for (auto& [pos, numbers] : world.config.processes->take_changed_work()) {
      const std::span sorted = std::span(edits).first(sorted_count);
      const auto found = std::ranges::lower_bound(sorted, pos, {}, &ChunkEdits::pos);
      ChunkEdits& chunk =
          found != sorted.end() && found->pos == pos ? *found : edits.emplace_back(ChunkEdits{pos});
      chunk.work = std::make_shared<const std::vector<std::uint32_t>>(std::move(numbers));
    }
  }
  if (!edits.empty()) {
    recorder.store(std::move(edits));
  }
}

void Editor::publish(std::vector<Transaction> heard, std::vector<ChunkEdits> unloaded) {
  TERRAPIN_ASSERT(depth_ == 0, "a transaction was published while an Edit was open");
  std::vector<ChunkEdits> edits = drafts.keep();
  for (ChunkEdits& chunk : unloaded) {
    note_unloaded_change(box_of(chunk.pos));
    edits.push_back(std::move(chunk));
  }
  store(std::move(edits));
  announce(std::move(heard));
}

// Light that was kept beside those cells may have come through them, or under them.
void Editor::note_unloaded_change(const Box& cells) {
  Box shaded = cells;
  shaded.min.y = world.extent.limits().min.y;
  world.invalidate_light(shaded);
  world.invalidate_meshes(cells);
  on_change_(cells);
  unloaded_listeners(cells);
}

void Editor::announce(std::vector<Transaction> heard) {
  const bool is_being_heard = !unheard_.empty();
  const int generation = is_being_heard ? unheard_.front().generation + 1 : 0;
  for (Transaction& transaction : heard) {
    for (const ChunkChange& change : transaction.changes) {
      on_change_(change.cells);
    }
    if (!transaction.changes.empty()) {
      unheard_.push_back({std::move(transaction), generation});
      echoes_ += generation >= first_echo_generation ? 1 : 0;
    }
  }
  if (!is_being_heard) {
    tell_listeners();
  }
}

void Editor::tell_listeners() {
  for (; !unheard_.empty(); unheard_.pop_front()) {
    const Transaction& transaction = unheard_.front().transaction;
    listeners(transaction.cause, std::span<const ChunkChange>(transaction.changes));
  }
  echoes_ = 0;
}

}  // namespace terrapin::streaming
