// One player's undo and redo in one dimension.
#pragma once

#include <deque>
#include <string>
#include <vector>
#include "terrapin/voxel/coords.hpp"

namespace terrapin::game {

/// What one step changed within one chunk.
struct UndoPatch {
  Box cells;
  std::string inverse;  ///< For Edit::apply.
};
/// Applied from the last to the first, they take the step back.
using UndoStep = std::vector<UndoPatch>;

class History {
 public:
  /// Beyond this, the oldest steps are forgotten.
  static constexpr std::size_t most_bytes = std::size_t{256} << 20;

  /// A new edit, after which nothing can be redone. An empty step is ignored, here and below.
  void add(UndoStep step);

  /// These two are null if there is none.
  const UndoStep* next_undo() const { return done_.empty() ? nullptr : &done_.back(); }
  const UndoStep* next_redo() const { return undone_.empty() ? nullptr : &undone_.back(); }
  /// That step has been applied, and `inverse` would take that back.
  void note_undone(UndoStep inverse);
  void note_redone(UndoStep inverse);

 private:
  void push_done(UndoStep step);

  std::deque<UndoStep> done_;
  std::deque<UndoStep> undone_;
  std::size_t bytes_ = 0;  // of those done
};

}  // namespace terrapin::game
