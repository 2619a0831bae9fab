#include "world/edits/stepping.hpp"

namespace terrapin::streaming {
namespace {

// What those of some placings that lie in a chunk would do to it.
ChunkChange change_by(const BlockTable& blocks, ChunkChange change,
                      std::span<const Placing> placings) {
  const auto after = std::make_shared<Chunk>(*change.before);
  BlockEntities entities = change.entities_before ? *change.entities_before : BlockEntities();
  for (const auto& [cell, block] : placings) {
    if (chunk_of(cell) == change.pos) {
      if (blocks.default_of(after->get(local_of(cell))) != blocks.default_of(block)) {
        entities.erase(local_of(cell).index());
      }
      after->set(local_of(cell), block);
      change.cells = change.cells | Box{cell, cell};
    }
  }
  change.after = after;
  change.entities_after =
      change.entities_before ? std::make_shared<const BlockEntities>(std::move(entities)) : nullptr;
  return change;
}

// Puts each move to the vetoes, and remembers on whose behalf each cell was set.
class StepHost final : public DraftHost {
 public:
  using DraftHost::DraftHost;

  bool admit_move(std::span<const Placing> cells, EditOrigin origin) override {
    origin_ = origin;
    if (editor().vetoes.empty()) {
      return true;
    }
    std::vector<ChunkChange> changes;
    for (const Placing& placing : cells) {
      if (const ChunkPos pos = chunk_of(placing.cell);
          std::ranges::count(changes, pos, &ChunkChange::pos) == 0) {
        const Slot& slot = *editor().world.slot(pos);
        changes.push_back(change_by(
            blocks(),
            {.pos = pos, .before = slot.blocks, .entities_before = slot.entities, .origin = origin},
            cells));
      }
    }
    return editor().ask_vetoes(Cause::process, changes).has_value();
  }

  void set(BlockPos pos, BlockId block) override {
    if (editor().drafts.set_cell(pos, block) > 0) {
      writes_[chunk_of(pos)].push_back({local_of(pos).index(), origin_});
    }
  }

  void record() const {
    for (const auto& [pos, writes] : writes_) {
      std::map<StepId, std::vector<int>> cells_by_step;
      for (const auto& [cell, origin] : last_writers(writes)) {
        cells_by_step[origin.step].push_back(cell);
      }
      for (const auto& [step, cells] : cells_by_step) {
        editor().recorder.note_consequence(step, pos, cells);
      }
    }
  }

  std::vector<Transaction> transactions() const {
    ByOrigin by_origin;
    for (ChunkChange& change : editor().drafts.changes({})) {
      const std::vector<Write>& writes = writes_.at(change.pos);
      change.origin = writes.front().origin;
      if (std::ranges::count(writes, change.origin, &Write::origin) == std::ssize(writes)) {
        by_origin[change.origin].push_back(std::move(change));
      } else {
        share_out(change, writes, by_origin);
      }
    }
    std::vector<Transaction> all;
    for (auto& [origin, changes] : by_origin) {
      all.push_back({Cause::process, std::move(changes)});
    }
    return all;
  }

 private:
  struct Write {
    int cell = 0;
    EditOrigin origin;
  };
  using ByOrigin = std::map<EditOrigin, std::vector<ChunkChange>>;

  static std::map<int, EditOrigin> last_writers(std::span<const Write> writes) {
    std::map<int, EditOrigin> by_cell;
    for (const auto& [cell, origin] : writes) {
      by_cell[cell] = origin;
    }
    return by_cell;
  }

  // Each cell goes to the origin that set it last, and each part starts from the one before.
  void share_out(const ChunkChange& whole, std::span<const Write> writes,
                 ByOrigin& by_origin) const {
    std::map<EditOrigin, std::vector<Placing>> parts;
    for (const auto& [cell, origin] : last_writers(writes)) {
      const LocalPos p = LocalPos::from_index(cell);
      parts[origin].push_back({cell_in(whole.pos, p), whole.after->get(p)});
    }
    ChunkChange part{.after = whole.before, .entities_after = whole.entities_before};
    for (const auto& [origin, placings] : parts) {
      part = change_by(blocks(),
                       {.pos = whole.pos,
                        .before = part.after,
                        .entities_before = part.entities_after,
                        .origin = origin},
                       placings);
      if (origin == parts.rbegin()->first) {
        part.entities_after = whole.entities_after;  // a block that came back has lost its own
      }
      by_origin[origin].push_back(part);
    }
  }

  EditOrigin origin_;
  std::map<ChunkPos, std::vector<Write>> writes_;
};

}  // namespace

void step_processes(Editor& editor, std::span<const Box> areas) {
  Processes* const processes = editor.world.config.processes.get();
  if (processes == nullptr || !editor.check_may_change()) {
    return;
  }
  StepHost host(editor);
  std::exception_ptr thrown;  // by one of the game's rules: the moves before it stand
  editor.is_stepping = true;
  try {
    processes->step_areas(host, areas);
  } catch (...) {
    thrown = std::current_exception();
  }
  editor.is_stepping = false;
  if (editor.recorder.is_on()) {
    host.record();
  }
  editor.publish(host.transactions());
  if (thrown) {
    std::rethrow_exception(thrown);
  }
}

}  // namespace terrapin::streaming
