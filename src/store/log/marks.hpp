// The little of a world's history that is always in memory: where it starts, each player's stacks
// of undo and redo, and the checkpoints. They are saved among the game's values.
#pragma once

#include "store/log/entries.hpp"
#include "store/value_cache.hpp"

namespace terrapin::store {

/// Whose stacks, and in which dimension.
using StackKey = std::pair<AuthorId, int>;

/// The top of each; the rest follow by StepRecord::below. 0 for an empty one.
struct Stacks {
  StepId undo = 0;
  StepId redo = 0;
};

enum class StackMove : std::uint8_t {
  none,  ///< The world's own doing.
  edit,  ///< It can be undone, and nothing can be redone.
  undo,
  redo,
};

inline constexpr std::string_view history_start_key = "terrapin/history/start";

/// Each change is also put among `values`.
class Marks {
 public:
  /// What cannot be read is left out.
  explicit Marks(const std::map<std::string, std::string>& history_values);

  /// The earliest era that the world can go back to the start of; nothing until it has a history.
  std::optional<StepId> first_era() const { return first_era_; }
  /// It forgets the checkpoints of earlier eras.
  void start_at(StepId era, ValueCache& values);
  /// It forgets the checkpoints from that era on, and all stacks.
  void end_before(StepId era, ValueCache& values);

  Stacks stacks(StackKey key) const;
  const std::map<StackKey, Stacks>& all_stacks() const { return stacks_; }
  /// Links the step in. For an undo or a redo, `uncovered` lay below the step that it took back.
  void push(StackKey key, StackMove move, StepId uncovered, StepRecord& step, ValueCache& values);

  const std::map<std::string, Checkpoint, std::less<>>& checkpoints() const { return checkpoints_; }
  void add(const Checkpoint& checkpoint, ValueCache& values);

 private:
  void keep_checkpoints(EraRange eras, ValueCache& values);

  std::optional<StepId> first_era_;
  std::map<StackKey, Stacks> stacks_;
  std::map<std::string, Checkpoint, std::less<>> checkpoints_;
};

}  // namespace terrapin::store
