// Turns a world's drafts into entries of its file's log, and stores the two together.
#pragma once

#include "store/log/entries.hpp"
#include "world/edits/drafts.hpp"

namespace terrapin {
class WorldFile;
}

namespace terrapin::streaming {

class Recorder {
 public:
  Recorder(Residency& world, const Drafts& drafts);

  /// False unless the store is a world file with a history.
  bool is_on() const;

  // Call these before the drafts are kept.
  /// All the drafts are a new step. Unless it is the world's own doing, its author can undo it.
  void note_step(const Step& step, Cause cause);
  /// All the drafts are part of an earlier step, or of none.
  void note_addition(StepId step, Cause cause);
  /// Those cells of one draft, in order, were set by the processes.
  void note_consequence(StepId step, ChunkPos pos, std::span<const int> cells);

  /// With all that has been noted since the last call.
  void store(std::vector<ChunkEdits> edits);

 private:
  /// Returns how many cells got another block.
  std::int64_t note_drafts(StepId step, bool is_consequence);
  void add(ChunkPos pos, store::LogEntry entry);

  const WorldConfig& config_;
  const Drafts& drafts_;
  const WorldFile* file_;
  store::EntriesByColumn entries_;
  std::optional<store::StepRecord> step_;
  bool can_be_undone_ = false;
};

}  // namespace terrapin::streaming
