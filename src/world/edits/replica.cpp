#include "world/edits/replica.hpp"

#include <set>

#include "process/agenda.hpp"
#include "world/streaming/column_tasks.hpp"

namespace terrapin::streaming {
namespace {

using store::EditFrame;
using WorkNumbers = std::vector<std::uint32_t>;
using EditsByChunk = std::map<ChunkPos, ChunkEdits>;

// With every part there, if only an empty one.
ChunkEdits filled_out(ChunkEdits chunk) {
  if (!chunk.cells) {
    chunk.cells = std::make_shared<const PaletteCube>(unedited);
  }
  if (!chunk.entities) {
    chunk.entities = std::make_shared<const BlockEntities>();
  }
  if (!chunk.work) {
    chunk.work = std::make_shared<const WorkNumbers>();
  }
  return chunk;
}

// What the chunk held before is not known, so all is woken but the inside of a fill.
WorkNumbers with_wakes(const WorkNumbers& work, const DenseCells& written, EditOrigin origin) {
  process::Agenda agenda(work);
  for (int cell = 0; cell < chunk_cells; ++cell) {
    if (written[cell] != unedited &&
        !process::is_inside_its_like(written, LocalPos::from_index(cell))) {
      agenda.add({process::Task::wake, LocalPos::from_index(cell), origin}, 1, true);
    }
  }
  return agenda.store();
}

// `stored` is filled out.
void lay_change(const WorldConfig& config, const ChunkEdits& change, EditOrigin origin,
                ChunkEdits& stored) {
  BlockEntities entities = *stored.entities;
  if (change.cells) {
    PaletteCube cells = *stored.cells;
    lay_edits(*change.cells, cells, config.simd);
    stored.cells = std::make_shared<const PaletteCube>(std::move(cells));
    // A change gives again the entity of any cell that keeps one.
    std::erase_if(entities, [&](const auto& entity) {
      return change.cells->get(LocalPos::from_index(entity.first)) != unedited;
    });
    if (config.processes) {
      DenseCells written;
      change.cells->read(written, config.simd);
      stored.work = std::make_shared<const WorkNumbers>(with_wakes(*stored.work, written, origin));
    }
  }
  for (const auto& [cell, data] : change.entities ? *change.entities : BlockEntities()) {
    entities[cell] = data;
  }
  std::erase_if(entities, [](const auto& entity) { return entity.second.empty(); });
  stored.entities = std::make_shared<const BlockEntities>(std::move(entities));
}

// All of one origin. The store is read first, so that a failure changes nothing.
Result<> take_changes(Editor& editor, std::span<const EditFrame::Entry> changes) {
  Residency& world = editor.world;
  EditsByChunk stored;
  std::set<ColumnPos> columns_read;
  for (const EditFrame::Entry& change : changes) {
    const ColumnPos column = column_of(change.chunk.pos);
    if (world.slot(change.chunk.pos) == nullptr && columns_read.insert(column).second) {
      const Result<std::vector<ChunkEdits>> chunks = world.config.store->read(column);
      if (!chunks) {
        return fail(chunks.error());
      }
      for (const ChunkEdits& chunk : *chunks) {
        stored[chunk.pos] = chunk;
      }
    }
  }

  EditsByChunk written;
  for (const EditFrame::Entry& change : changes) {
    if (const ChunkPos pos = change.chunk.pos; world.slot(pos) != nullptr) {
      editor.drafts.apply(change.unpack());
    } else {
      const ChunkEdits& before = stored.try_emplace(pos, ChunkEdits{pos}).first->second;
      lay_change(world.config, change.unpack(), change.origin,
                 written.try_emplace(pos, filled_out(before)).first->second);
    }
  }
  std::vector<ChunkEdits> unloaded;
  for (const auto& [pos, chunk] : written) {
    unloaded.push_back(chunk);
    if (Column* column = world.find(column_of(pos)); column != nullptr && column->generating) {
      column->late_edits[pos.y] = chunk;
    }
  }
  const EditOrigin origin = changes.front().origin;
  if (origin.step != 0) {
    world.config.store->count_step(origin.step);
  }
  Transaction heard{Cause::remote, editor.drafts.changes(origin)};
  editor.wake_processes(heard.changes);
  editor.publish({std::move(heard)}, std::move(unloaded));
  return {};
}

// Whether a cell that is edited in the one is as generated in the other.
bool loses_edits(const PaletteCube& ours, const PaletteCube& theirs) {
  DenseCells before;
  DenseCells after;
  ours.read(before);
  theirs.read(after);
  return !std::ranges::equal(before, after,
                             [](auto old, auto now) { return old == unedited || now != unedited; });
}

// The snapshot's chunks, and an empty one for each other that has something stored in its region.
Result<EditsByChunk> list_replacements(const Residency& world, const EditFrame& frame) {
  EditsByChunk all;
  for (const EditFrame::Entry& entry : frame.entries) {
    ChunkEdits chunk = entry.unpack();
    chunk.work = world.config.processes ? chunk.work : nullptr;
    const ChunkPos pos = chunk.pos;
    all[pos] = filled_out(std::move(chunk));
  }
  const Box& region = frame.snapshot->region;
  const Result<std::vector<ColumnPos>> columns = world.config.store->list_columns(region);
  if (!columns) {
    return fail(columns.error());
  }
  for (const ColumnPos column : *columns) {
    const Result<std::vector<ChunkEdits>> stored = world.config.store->read(column);
    if (!stored) {
      return fail(stored.error());
    }
    for (const ChunkEdits& chunk : *stored) {
      if (region.contains(origin_of(chunk.pos))) {
        all.try_emplace(chunk.pos, filled_out({chunk.pos}));
      }
    }
  }
  return all;
}

// A loaded chunk is generated again only if it has an edit to lose.
Result<Chunk> blocks_with(const Residency& world, const ChunkEdits& edits) {
  const Slot& slot = *world.slot(edits.pos);
  Result<std::vector<Chunk>> land = slot.edits && loses_edits(*slot.edits, *edits.cells)
                                        ? generate_stack(world.config, edits.pos, 1)
                                        : std::vector{*slot.blocks};
  return land.map([&](std::vector<Chunk>& one) {
    lay_edits(*edits.cells, one.front(), world.config.simd);
    return std::move(one.front());
  });
}

Result<> take_snapshot(Editor& editor, const EditFrame& frame) {
  Residency& world = editor.world;
  if (world.is_callers) {
    return fail(ErrorKind::invalid,
                "a world without a generator takes no snapshot; put its chunks");
  }
  const Result<EditsByChunk> replacements = list_replacements(world, frame);
  if (!replacements) {
    return fail(replacements.error());
  }
  std::map<ChunkPos, Chunk> loaded;
  for (const auto& [pos, edits] : *replacements) {
    if (world.slot(pos) != nullptr) {
      Result<Chunk> blocks = blocks_with(world, edits);
      if (!blocks) {
        return fail(blocks.error());
      }
      loaded[pos] = std::move(*blocks);
    }
  }

  std::vector<ChunkEdits> unloaded;
  for (const auto& [pos, edits] : *replacements) {
    if (const auto blocks = loaded.find(pos); blocks != loaded.end()) {
      editor.drafts.replace(std::move(blocks->second), edits, box_of(pos));
      if (world.config.processes) {
        world.config.processes->forget(pos);
        world.config.processes->restore(pos, *edits.work);
      }
      continue;
    }
    unloaded.push_back(edits);
    if (Column* column = world.find(column_of(pos)); column != nullptr && column->generating) {
      column->is_overtaken = true;
    }
  }
  if (frame.snapshot->last_step != 0) {
    world.config.store->count_step(frame.snapshot->last_step);
  }
  editor.publish({{Cause::remote, editor.drafts.changes({})}}, std::move(unloaded));
  return {};
}

}  // namespace

Result<EditFrame> read_frame(const Residency& world, std::string_view bytes, bool must_be_loaded) {
  Result<EditFrame> frame = EditFrame::read(*world.config.blocks, bytes);
  if (!frame) {
    return frame;
  }
  for (const auto& [chunk, runs, origin] : frame->entries) {
    // A world's limits may cut through a chunk.
    const Box inside = box_of(chunk.pos) & world.extent.limits();
    if (const Result<> allowed =
            must_be_loaded || inside.empty()
                ? world.check_loaded(inside.empty() ? box_of(chunk.pos) : inside)
                : Result<>();
        !allowed) {
      return fail(allowed.error());
    }
    if (chunk.entities && std::ranges::any_of(*chunk.entities, [](const auto& entity) {
          return entity.second.size() > Edit::max_entity_bytes;
        })) {
      return fail(ErrorKind::too_large, "a block entity in the edits is too large");
    }
  }
  return frame;
}

Result<> replicate(Editor& editor, std::string_view bytes) {
  // The caller's own world has no store to keep anything in.
  const Result<EditFrame> frame = editor.check_may_change().and_then(
      [&] { return read_frame(editor.world, bytes, editor.world.is_callers); });
  if (!frame) {
    return fail(frame.error());
  }
  if (frame->snapshot) {
    return take_snapshot(editor, *frame);
  }
  Result<> taken;
  for (std::span left(frame->entries); taken && !left.empty();) {
    const auto end = std::ranges::find_if(
        left, [&](const EditFrame::Entry& entry) { return entry.origin != left.front().origin; });
    taken = take_changes(editor, {left.begin(), end});
    left = {end, left.end()};
  }
  return taken;
}

}  // namespace terrapin::streaming
