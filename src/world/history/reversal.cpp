#include "world/history/reversal.hpp"

#include "process/agenda.hpp"
#include "world/edits/editor.hpp"
#include "world/streaming/column_tasks.hpp"

namespace terrapin::streaming {
namespace {

using store::ColumnKey;

const ChunkEdits* find_chunk(std::span<const ChunkEdits> chunks, int y) {
  const auto found =
      std::ranges::find(chunks, y, [](const ChunkEdits& chunk) { return chunk.pos.y; });
  return found != chunks.end() ? &*found : nullptr;
}

bool uncovers_land(const ChunkReversal& reversal) {
  return std::ranges::any_of(reversal.entry.runs, [](const store::CellRun& run) {
    return run.after == unedited && run.before != unedited;
  });
}

int count_unlike_land(std::span<const store::CellRun> runs, const Chunk& land) {
  int count = 0;
  for (const store::CellRun& run : runs) {
    const std::uint16_t edit = run.before == unedited ? run.after : run.before;
    for (int cell = run.start; cell < run.end(); ++cell) {
      count += land.get(LocalPos::from_index(cell)) != edit ? 1 : 0;
    }
  }
  return count;
}

}  // namespace

Reversal::Reversal(store::OpenFile& file, store::LogReader& log, Selection selection,
                   const std::optional<store::Place>& place, std::function<bool()> is_interrupted)
    : file_(file),
      log_(log),
      selection_(std::move(selection)),
      place_(place),
      is_interrupted_(std::move(is_interrupted)) {}

Result<> Reversal::check_not_interrupted() const {
  return is_interrupted_ && is_interrupted_()
             ? fail(ErrorKind::abandoned, "it was interrupted, and has changed nothing")
             : Result<>();
}

Result<> Reversal::add_column(ColumnKey key) {
  if (place_ && !place_->touches(key)) {
    return {};
  }
  const Result<store::ColumnLog> log =
      check_not_interrupted().and_then([&] { return log_.read_column(key, selection_.first_era); });
  const Result<std::vector<ChunkEdits>> stored =
      log.and_then([&](const auto&) { return file_.read(key); });
  if (!stored) {
    return fail(stored.error());
  }
  std::map<int, std::vector<const store::LogEntry*>> by_chunk;
  for (const store::LogEntry& entry : log->entries) {
    if (selection_.holds(entry) || by_chunk.contains(entry.y)) {
      by_chunk[entry.y].push_back(&entry);
    }
  }
  std::int64_t index = log->end;
  for (const auto& [y, entries] : by_chunk) {
    const ChunkPos pos{key.column.x, y, key.column.z};
    const ChunkEdits* now = find_chunk(*stored, y);
    const Box within = place_ ? place_->box & box_of(pos) : box_of(pos);
    ChunkReversal reversal =
        reverse_chunk(selection_, entries, now != nullptr ? *now : ChunkEdits{pos}, within, index);
    stir(key.dimension, reversal);
    reversal.selected_cells.reset();
    if (!reversal.entry.runs.empty()) {
      ++index;
      detailed_chunks_ += reversal.cells && !reversal.cells->is_uniform() ? 1 : 0;
      columns_[key][y].reversal = std::move(reversal);
    }
  }
  return {};
}

void Reversal::stir(int dimension, const ChunkReversal& reversal) {
  const auto for_each_column_near = [&](const Box& cells, const auto& visit) {
    const Box near = cells.grown(process::waking_reach);
    for_each_chunk(cells.empty() ? cells : Box{near.min, {near.max.x, near.min.y, near.max.z}},
                   [&](ChunkPos pos) {
                     visit(stirred_[{dimension, column_of(pos)}], near);
                   });
  };
  for_each_column_near(reversal.selected, [&](Stirred& stirred, const Box& near) {
    stirred.all = stirred.all | near;
    stirred.by_large_changes =
        reversal.selected_cells ? stirred.by_large_changes : stirred.by_large_changes | near;
  });
  for (const BlockPos cell : reversal.selected_cells.value_or(std::vector<BlockPos>())) {
    for_each_column_near(
        {cell, cell}, [&](Stirred& stirred, const Box&) { stirred.small_changes.push_back(cell); });
  }
}

// A change beside the chunk is stood in for by the nearest cell inside it.
std::optional<std::vector<LocalPos>> Reversal::list_rechecks(const Stirred& stirred, ChunkPos pos) {
  const Box chunk = box_of(pos);
  if (!(stirred.by_large_changes & chunk).empty()) {
    return std::nullopt;
  }
  std::vector<LocalPos> cells;
  for (BlockPos cell : stirred.small_changes) {
    if (chunk.grown(process::waking_reach).contains(cell)) {
      for (int axis = 0; axis < 3; ++axis) {
        cell[axis] = std::clamp(cell[axis], chunk.min[axis], chunk.max[axis]);
      }
      cells.push_back(local_of(cell));
    }
  }
  return cells;
}

bool Reversal::changes_nothing() const {
  return std::ranges::none_of(columns_, [](const auto& column) {
    return std::ranges::any_of(column.second, [](const auto& chunk) {
      return chunk.second.reversal.cells || chunk.second.reversal.entities;
    });
  });
}

Result<> Reversal::ask(const std::function<Result<>(const Region&)>& veto) const {
  for (const auto& [key, stack] : columns_) {
    Region part{file_.name_dimension(key.dimension)};
    for (const auto& [y, chunk] : stack) {
      part.box = chunk.reversal.changed;
      if (const Result<> verdict = part.box.empty() ? Result<>() : veto(part); !verdict) {
        return fail(ErrorKind::vetoed, verdict.error().message);
      }
    }
  }
  return {};
}

// Land is generated only to fill a loaded chunk, or to count what changes.
Result<> Reversal::look_at_land(const Residency& world, ColumnPos column, Stack& stack) const {
  const auto slot_at = [&](int y) { return world.slot({column.x, y, column.z}); };
  std::vector<int> needed;
  for (const auto& [y, chunk] : stack) {
    if (!chunk.reversal.unsure.empty() ||
        (slot_at(y) != nullptr && uncovers_land(chunk.reversal))) {
      needed.push_back(y);
    }
  }
  Result<std::vector<Chunk>> land = check_not_interrupted().and_then([&] {
    return needed.empty() ? Result<std::vector<Chunk>>() : catch_all("the generator", [&] {
      return generate_stack(world.config, {column.x, needed.front(), column.z},
                            needed.back() - needed.front() + 1);
    });
  });
  if (!land) {
    return fail(land.error());
  }
  for (auto& [y, chunk] : stack) {
    ChunkReversal& reversal = chunk.reversal;
    const Chunk* generated =
        std::ranges::binary_search(needed, y) ? &(*land)[y - needed.front()] : nullptr;
    if (generated != nullptr) {
      reversal.entry.changed += count_unlike_land(reversal.unsure, *generated);
    }
    if (const Slot* slot = slot_at(y)) {
      Chunk& blocks =
          chunk.blocks.emplace(generated != nullptr && reversal.cells ? *generated : *slot->blocks);
      if (reversal.cells && !store::is_as_generated(*reversal.cells)) {
        lay_edits(*reversal.cells, blocks, world.config.simd);
      }
    }
  }
  return {};
}

// Land that is all as generated is at rest. So only chunks that still have edits are looked over.
Result<> Reversal::plan_reviews() {
  for (const auto& [key, stirred] : stirred_) {
    const Result<std::vector<ChunkEdits>> stored =
        check_not_interrupted().and_then([&, key = key] { return file_.read(key); });
    if (!stored && (stored.error().kind != ErrorKind::damaged || columns_.contains(key))) {
      return fail(stored.error());
    }
    const auto planned = columns_.find(key);
    for (int y = chunk_of(stirred.all.min).y; stored && y <= chunk_of(stirred.all.max).y; ++y) {
      const ChunkEdits* now = find_chunk(*stored, y);
      const PaletteCube* edits = now != nullptr ? now->cells.get() : nullptr;
      if (planned != columns_.end() && planned->second.contains(y) &&
          planned->second[y].reversal.cells) {
        edits = planned->second[y].reversal.cells.get();
      }
      Review review{{key.column.x, y, key.column.z},
                    edits != nullptr && !store::is_as_generated(*edits),
                    now != nullptr ? now->work : nullptr};
      if (review.has_edits || review.work) {
        review.cells = list_rechecks(stirred, review.pos);
        reviews_[key.dimension].push_back(std::move(review));
      }
    }
  }
  return {};
}

std::vector<std::uint32_t> Reversal::reviewed(const Review& review,
                                              std::span<const std::uint32_t> work,
                                              EditOrigin origin) const {
  process::Agenda agenda(work);
  agenda.cancel([&](const process::ScheduledUpdate& update) {
    return selection_.holds_step(update.origin.step) &&
           (!place_ || place_->box.contains(cell_in(review.pos, update.cell)));
  });
  if (review.has_edits && review.cells) {
    for (const LocalPos cell : *review.cells) {
      agenda.add({process::Task::recheck, cell, origin}, 1, true);
    }
  } else if (review.has_edits) {
    agenda.add({process::Task::review, {}, origin}, 1, true);
  }
  return agenda.store();
}

std::map<int, std::vector<ChunkEdits>> Reversal::list_chunks(EditOrigin origin) const {
  std::map<int, std::vector<ChunkEdits>> chunks;
  for (const auto& [key, stack] : columns_) {
    for (const auto& [y, chunk] : stack) {
      chunks[key.dimension].push_back(
          {{key.column.x, y, key.column.z}, chunk.reversal.cells, chunk.reversal.entities});
    }
  }
  const std::vector<std::uint32_t> no_work;
  for (const auto& [dimension, reviews] : reviews_) {
    for (const Review& review : reviews) {
      chunks[dimension].push_back(
          {.pos = review.pos,
           .work = std::make_shared<const std::vector<std::uint32_t>>(
               reviewed(review, review.work ? *review.work : no_work, origin))});
    }
  }
  return chunks;
}

// The store has it all by now.
void Reversal::update_world(Editor& editor, int dimension, EditOrigin origin) {
  Residency& world = editor.world;
  const auto overtake = [&](ColumnPos pos) {
    if (Column* column = world.find(pos); column != nullptr && column->generating) {
      column->is_overtaken = true;
    }
  };
  for (auto& [key, stack] : columns_) {
    if (key.dimension != dimension) {
      continue;
    }
    Box unloaded;
    for (auto& [y, chunk] : stack) {
      const ChunkReversal& reversal = chunk.reversal;
      const ChunkPos pos{key.column.x, y, key.column.z};
      if (!chunk.blocks) {
        unloaded = unloaded | reversal.changed;
      } else if (reversal.cells || reversal.entities) {
        editor.drafts.replace(std::move(*chunk.blocks), {pos, reversal.cells, reversal.entities},
                              reversal.changed);
      }
    }
    if (!unloaded.empty()) {
      overtake(key.column);
      editor.note_unloaded_change(unloaded);
    }
  }
  for (const Review& review : reviews_[dimension]) {
    if (world.slot(review.pos) == nullptr) {
      overtake(column_of(review.pos));
    } else if (Processes* processes = world.config.processes.get()) {
      processes->restore(review.pos, reviewed(review, world.take_work(review.pos), origin));
    }
  }
}

Result<Step> Reversal::carry_out(const History::OpenWorld& open_world, store::Write write) {
  std::map<int, std::shared_ptr<World>> worlds;
  for (const auto& [key, stirred] : stirred_) {
    if (!worlds.contains(key.dimension)) {
      const Result<std::shared_ptr<World>> world = open_world(file_.name_dimension(key.dimension));
      if (const Result<> idle =
              world.and_then([](const auto& own) { return Editor::of(*own).check_may_change(); });
          !idle) {
        return fail(idle.error());
      }
      worlds[key.dimension] = *world;
    }
  }
  Result<> planned = plan_reviews();
  for (auto& [key, stack] : columns_) {
    planned = planned ? look_at_land(Editor::of(*worlds[key.dimension]).world, key.column, stack)
                      : planned;
  }
  if (!planned) {
    return fail(planned.error());
  }

  store::StepRecord& step = write.step.value();
  step.id = ++file_.last_step;
  const EditOrigin origin{step.author, step.id};
  write.chunks = list_chunks(origin);
  std::map<int, Box> boxes;
  for (auto& [key, stack] : columns_) {
    for (auto& [y, chunk] : stack) {
      step.changed += chunk.reversal.entry.changed;
      boxes[key.dimension] = boxes[key.dimension] | chunk.reversal.changed;
      write.entries[key].emplace_back(std::move(chunk.reversal.entry)).step = step.id;
    }
  }
  const int shown = boxes.empty() || boxes.contains(write.stack_dimension) ? write.stack_dimension
                                                                           : boxes.begin()->first;
  step.dimension = file_.name_dimension(shown);
  step.box = boxes[shown];
  Step kept = file_.write(std::move(write)).value();

  // Every world is whole before any listener hears.
  std::map<int, std::vector<ChunkChange>> changes;
  for (const auto& [dimension, world] : worlds) {
    Editor& editor = Editor::of(*world);
    const OwnerCheck::Call call(editor.world.owner);
    update_world(editor, dimension, origin);
    changes[dimension] = editor.drafts.changes(origin);
    editor.drafts.keep();
  }
  for (const auto& [dimension, world] : worlds) {
    Editor& editor = Editor::of(*world);
    const OwnerCheck::Call call(editor.world.owner);
    editor.announce({{Cause::player, std::move(changes[dimension])}});
  }
  return kept;
}

Result<> Reversal::store_unlogged() {
  return plan_reviews().map([&] { file_.write({.chunks = list_chunks({})}); });
}

}  // namespace terrapin::streaming
