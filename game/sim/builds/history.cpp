#include "sim/builds/history.hpp"

#include "terrapin/voxel/volume.hpp"

namespace terrapin::game {

History::Patch History::reverse(const ChunkChange& change) {
  Patch patch{change.cells};
  for_each_cell(change.cells, [&](BlockPos p) {
    const BlockId before = change.before->get(local_of(p));
    const BlockId kept = before == change.after->get(local_of(p)) ? Volume::untouched : before;
    if (patch.runs.empty() || patch.runs.back().second != kept) {
      patch.runs.emplace_back(0, kept);
    }
    ++patch.runs.back().first;
  });
  const BlockEntities none;
  const BlockEntities& before = change.entities_before ? *change.entities_before : none;
  const BlockEntities& after = change.entities_after ? *change.entities_after : none;
  for (const auto& [index, data] : after) {
    if (!before.contains(index)) {
      patch.entities.emplace_back(cell_in(change.pos, LocalPos::from_index(index)), "");
    }
  }
  for (const auto& [index, data] : before) {
    if (!after.contains(index) || after.at(index) != data) {
      patch.entities.emplace_back(cell_in(change.pos, LocalPos::from_index(index)), data);
    }
  }
  return patch;
}

void History::hear(Cause cause, std::span<const ChunkChange> changes,
                   const std::function<void()>& follow_up) {
  const Mode mode = mode_;
  if (changes.empty() || (cause != Cause::player && mode != Mode::following)) {
    follow_up();
    return;
  }
  std::deque<Step>& steps = mode == Mode::undoing ? undone_ : done_;
  if (mode != Mode::following) {
    steps.emplace_back();
  }
  for (const ChunkChange& change : changes) {
    const Patch& patch = steps.back().patches.emplace_back(reverse(change));
    const std::size_t bytes =
        sizeof(patch) + 4 * patch.runs.capacity() + 256 * patch.entities.size();
    steps.back().bytes += bytes;
    bytes_ += mode == Mode::undoing ? 0 : bytes;
  }
  for (; bytes_ > most_bytes && done_.size() > 1; done_.pop_front()) {
    bytes_ -= done_.front().bytes;
  }
  if (mode == Mode::editing || mode == Mode::exact) {
    undone_.clear();
  }
  if (mode == Mode::editing || mode == Mode::following) {
    mode_ = Mode::following;
    follow_up();
    mode_ = mode;
  }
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
      Volume volume(size_of(patch.cells));
      auto cell = volume.cells.begin();
      for (const auto& [length, block] : patch.runs) {
        cell = std::fill_n(cell, length, block);
      }
      changed += edit.write(patch.cells.min, volume).value_or(0);
      for (const auto& [p, data] : patch.entities) {
        edit.set_entity(p, data);
      }
    });
  }
  mode_ = Mode::editing;
  return changed;
}

}  // namespace terrapin::game
