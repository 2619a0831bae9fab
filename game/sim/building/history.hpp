// Undo and redo of the player's edits in one dimension.
#pragma once

#include <deque>

#include "terrapin/world/world.hpp"

namespace terrapin::game {

class History {
 public:
  /// Beyond this, the oldest steps are forgotten.
  static constexpr std::size_t most_bytes = std::size_t{256} << 20;

  /// For the world's listener. `follow_up` may make one edit, and says whether it did; that is part
  /// of the same step.
  void hear(const BlockTable& blocks, Cause cause, std::span<const ChunkChange> changes,
            const std::function<bool()>& follow_up);

  /// Each returns how many cells changed.
  [[nodiscard]] Result<std::int64_t> undo(World& world) { return restore(world, Mode::undoing); }
  [[nodiscard]] Result<std::int64_t> redo(World& world) { return restore(world, Mode::redoing); }
  /// One edit without a follow-up, so that what hangs in it stays as it is given.
  [[nodiscard]] Result<std::int64_t> exactly(const std::function<Result<std::int64_t>()>& edit);

 private:
  enum class Mode : std::uint8_t { editing, exact, undoing, redoing };

  /// What was there before, within one chunk.
  struct Patch {
    Box cells;
    std::string inverse;  ///< For Edit::apply.
  };
  struct Step {
    std::vector<Patch> patches;
    std::size_t bytes = 0;
  };

  [[nodiscard]] Result<std::int64_t> restore(World& world, Mode mode);

  std::deque<Step> done_;
  std::deque<Step> undone_;
  std::size_t bytes_ = 0;  // of those done
  Mode mode_ = Mode::editing;
  bool expects_follow_up_ = false;  // as the next edit that is heard
};

}  // namespace terrapin::game
