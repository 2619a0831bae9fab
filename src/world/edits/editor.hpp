// The life of a transaction: it is opened, written, put to the vetoes, stored and heard.
#pragma once

#include <deque>

#include "world/history/recorder.hpp"

namespace terrapin::streaming {

/// What listeners hear in one call.
struct Transaction {
  Cause cause = Cause::player;
  std::vector<ChunkChange> changes;
};

class Editor {
 public:
  /// `on_change` is told of the cells that change, loaded or not, before any listener.
  Editor(Residency& residency, std::function<void(const Box&)> on_change)
      : world(residency),
        drafts(residency),
        recorder(residency, drafts),
        listeners(residency.caught),
        unloaded_listeners(residency.caught),
        vetoes(residency.caught),
        on_change_(std::move(on_change)) {}

  /// The engine's way in to a World.
  static Editor& of(World& world);

  int open_edits() const { return depth_; }
  /// Fails while the world is in the middle of something: an Edit, a step or a callback that only
  /// reads.
  [[nodiscard]] Result<> check_idle() const;
  /// The same, and once listeners have gone on editing for too long.
  [[nodiscard]] Result<> check_may_change();

  /// These three open an Edit: alone, or as part of the one that is open; and end it.
  [[nodiscard]] Result<> begin(Cause cause, EditOrigin origin, bool takes_id);
  [[nodiscard]] Result<> begin_or_join(Cause cause);
  [[nodiscard]] Result<StepId> end();
  void describe(std::string_view kind, std::string_view detail);
  /// The Edits that are open must still end.
  void abandon();
  [[nodiscard]] Result<> check_not_abandoned() const;

  [[nodiscard]] Result<> ask_vetoes(Cause cause, std::span<const ChunkChange> changes);
  /// Wakes the processes around changes that they did not make.
  void wake_processes(std::span<const ChunkChange> changes);
  /// Keeps the drafts, and stores them with `unloaded`, the processes' work and what the recorder
  /// has, in one write. Then it announces them.
  void publish(std::vector<Transaction> heard, std::vector<ChunkEdits> unloaded = {});
  /// Listeners hear of these, after any transactions that they have still to hear.
  void announce(std::vector<Transaction> heard);
  /// For cells that have changed in the store, and are not loaded.
  void note_unloaded_change(const Box& cells);

  Residency& world;
  Drafts drafts;
  Recorder recorder;
  Listeners<EditListener> listeners;
  Listeners<std::function<void(const Box&)>> unloaded_listeners;
  Listeners<EditVeto> vetoes;
  bool is_stepping = false;

 private:
  struct Unheard {
    Transaction transaction;
    int generation =
        0;  // 1 if a listener made it, 2 if that was in answer to such a one, and so on
  };

  [[nodiscard]] Result<StepId> commit();
  void store(std::vector<ChunkEdits> edits);
  void tell_listeners();

  std::function<void(const Box&)> on_change_;
  int depth_ = 0;
  Cause cause_ = Cause::player;
  EditOrigin origin_;
  std::string kind_;
  std::string detail_;
  bool takes_id_ = false;
  bool is_abandoned_ = false;
  std::deque<Unheard> unheard_;  // the first is being heard
  int echoes_ = 0;
};

/// The world as the processes see it. What they set goes into the drafts.
class DraftHost : public ProcessHost {
 public:
  explicit DraftHost(Editor& editor) : editor_(editor) {}

  const BlockTable& blocks() const final { return *editor_.world.config.blocks; }
  Box limits() const final { return editor_.world.extent.limits(); }
  const Chunk* chunk_at(ChunkPos pos) const final { return editor_.world.chunk_at(pos); }
  void set(BlockPos pos, BlockId block) override { editor_.drafts.set_cell(pos, block); }
  bool is_edited(BlockPos pos) const final {
    const Slot& slot = *editor_.world.slot(chunk_of(pos));
    return slot.edits && slot.edits->get(local_of(pos)) != unedited;
  }

 protected:
  Editor& editor() const { return editor_; }

 private:
  Editor& editor_;
};

}  // namespace terrapin::streaming
