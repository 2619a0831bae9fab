#include "sim/building/history.hpp"

#include <utility>

namespace terrapin::game {

void History::hear(const BlockTable& blocks, Cause cause, std::span<const ChunkChange> changes,
                   const std::function<bool()>& follow_up) {
  const bool is_follow_up = std::exchange(expects_follow_up_, false);
  if (cause != Cause::player && !is_follow_up) {
    follow_up();
    return;
  }
  std::deque<Step>& steps = mode_ == Mode::undoing ? undone_ : done_;
  if (!is_follow_up) {
    steps.emplace_back();
  }
  for (const ChunkChange& inverse : invert_changes(changes)) {
    const Patch& patch = steps.back().patches.emplace_back(
        Patch{inverse.cells, encode_changes(blocks, std::span(&inverse, 1))});
    const std::size_t bytes = sizeof(patch) + patch.inverse.size();
    steps.back().bytes += bytes;
    bytes_ += mode_ == Mode::undoing ? 0 : bytes;
  }
  for (; bytes_ > most_bytes && done_.size() > 1; done_.pop_front()) {
    bytes_ -= done_.front().bytes;
  }
  if (mode_ == Mode::editing || mode_ == Mode::exact) {
    undone_.clear();
  }
  expects_follow_up_ = mode_ == Mode::editing && follow_up();
}

Result<std::int64_t> History::exactly(const std::function<Result<std::int64_t>()>& edit) {
  mode_ = Mode::exact;
  Result<std::int64_t> changed = edit();
  mode_ = Mode::editing;
  return changed;
}

Result<std::int64_t> History::restore(World& world, Mode mode) {
  std::deque<Step>& steps = mode == Mode::undoing ? done_ : undone_;
  if (steps.empty()) {
    return fail(mode == Mode::undoing ? "there is nothing to undo" : "there is nothing to redo");
  }
  for (const Patch& patch : steps.back().patches) {
    if (const Result<> loaded = world.load(patch.cells, Readiness::blocks); !loaded) {
      return fail(loaded.error());
    }
  }
  const Step step = std::move(steps.back());
  steps.pop_back();
  bytes_ -= mode == Mode::undoing ? step.bytes : 0;
  std::int64_t changed = 0;
  mode_ = mode;
  {
    Edit edit = world.edit();
    std::ranges::for_each(step.patches.rbegin(), step.patches.rend(), [&](const Patch& patch) {
      changed += edit.apply(patch.inverse).value_or(0);
    });
  }
  mode_ = Mode::editing;
  return changed;
}

}  // namespace terrapin::game
