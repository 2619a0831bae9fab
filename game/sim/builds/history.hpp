// Undo and redo of the player's edits in one dimension.
#pragma once

#include <deque>

#include "terrapin/world/world.hpp"

namespace terrapin::game {

class History {
 public:
  /// Beyond this, the oldest steps are forgotten.
  static constexpr std::size_t most_bytes = std::size_t{256} << 20;

  /// For the world's listener. `follow_up` may edit the world, and that is part of the same step.
  void hear(Cause cause, std::span<const ChunkChange> changes,
            const std::function<void()>& follow_up);

  /// Each returns how many cells changed.
  Result<std::int64_t> undo(World& world) { return restore(world, Mode::undoing); }
  Result<std::int64_t> redo(World& world) { return restore(world, Mode::redoing); }
  /// One edit without a follow-up, so that what hangs in it stays as it is given.
  Result<std::int64_t> exactly(const std::function<Result<std::int64_t>()>& edit);

 private:
  enum class Mode : std::uint8_t { editing, following, exact, undoing, redoing };

  /// What was there before, within one chunk.
  struct Patch {
    Box cells;
    std::vector<std::pair<std::uint16_t, BlockId>> runs;  ///< `untouched` where nothing changed.
    std::vector<std::pair<BlockPos, std::string>> entities;
  };
  struct Step {
    std::vector<Patch> patches;
    std::size_t bytes = 0;
  };

  static Patch reverse(const ChunkChange& change);
  Result<std::int64_t> restore(World& world, Mode mode);

  std::deque<Step> done_;
  std::deque<Step> undone_;
  std::size_t bytes_ = 0;  // of those done
  Mode mode_ = Mode::editing;
};

}  // namespace terrapin::game
