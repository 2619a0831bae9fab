#include "world/history/recorder.hpp"

#include "store/open_file.hpp"
#include "terrapin/voxel/volume.hpp"

namespace terrapin::streaming {
namespace {

using store::LogEntry;
using Draft = Drafts::Draft;

// Beyond this, it is quicker to unpack a chunk than to read its cells one by one.
constexpr int most_cells_read_singly = 256;

std::vector<store::EntityChange> compare_entities(const Draft& draft) {
  if (!draft.entities) {
    return {};
  }
  const BlockEntities none;
  const BlockEntities& before = draft.entities_before ? *draft.entities_before : none;
  std::vector<BlockEntities::value_type> different;
  const ChunkPos pos = chunk_of(draft.changed.min);
  std::ranges::set_symmetric_difference(entities_around(before, pos, draft.changed),
                                        entities_around(*draft.entities, pos, draft.changed),
                                        std::back_inserter(different));
  std::vector<store::EntityChange> changes;
  for (auto& [cell, data] : different) {
    if (changes.empty() || changes.back().cell != cell) {
      changes.push_back({cell});
    }
    const auto old = before.find(cell);
    (old != before.end() && old->second == data ? changes.back().before : changes.back().after) =
        data;
  }
  return changes;
}

store::CellRun one_cell(int cell, std::uint16_t before, std::uint16_t after) {
  return {static_cast<std::uint16_t>(cell), 1, before, after};
}

// `cells` are in order.
LogEntry compare_cells(const Draft& draft, std::span<const int> cells) {
  LogEntry entry{.entities = compare_entities(draft)};
  std::erase_if(entry.entities, [&](const store::EntityChange& change) {
    return !std::ranges::binary_search(cells, change.cell);
  });
  for (const int cell : cells) {
    const LocalPos p = LocalPos::from_index(cell);
    const std::uint16_t before = draft.edits_before ? draft.edits_before->get(p) : unedited;
    if (before != draft.edits->get(p) ||
        std::ranges::binary_search(entry.entities, cell, {}, &store::EntityChange::cell)) {
      entry.add(one_cell(cell, before, draft.edits->get(p)));
      entry.changed += draft.blocks_before->get(p) != draft.blocks->get(p) ? 1 : 0;
    }
  }
  return entry;
}

int count_differences(const Chunk& first, const Chunk& second, Simd simd) {
  if (first.is_uniform() && second.is_uniform()) {
    return first.get({}) != second.get({}) ? chunk_cells : 0;
  }
  DenseCells one;
  DenseCells other;
  first.read(one, simd);
  second.read(other, simd);
  int count = 0;
  for (int cell = 0; cell < chunk_cells; ++cell) {
    count += one[cell] != other[cell] ? 1 : 0;
  }
  return count;
}

LogEntry compare_whole(const Draft& draft, Simd simd) {
  const PaletteCube untouched(unedited);
  const PaletteCube& edits_before = draft.edits_before ? *draft.edits_before : untouched;
  LogEntry entry{.changed = count_differences(*draft.blocks_before, *draft.blocks, simd),
                 .entities = compare_entities(draft)};
  if (edits_before.is_uniform() && draft.edits->is_uniform() && entry.entities.empty()) {
    if (edits_before.get({}) != draft.edits->get({})) {
      entry.add({0, chunk_cells, edits_before.get({}), draft.edits->get({})});
    }
    return entry;
  }
  DenseCells before;
  DenseCells after;
  edits_before.read(before, simd);
  draft.edits->read(after, simd);
  auto entity = entry.entities.begin();
  for (int cell = 0; cell < chunk_cells; ++cell) {
    const bool has_new_entity = entity != entry.entities.end() && entity->cell == cell;
    entity += has_new_entity ? 1 : 0;
    if (before[cell] != after[cell] || has_new_entity) {
      entry.add(one_cell(cell, before[cell], after[cell]));
    }
  }
  return entry;
}

LogEntry compare_draft(const Draft& draft, Simd simd) {
  const Box touched = draft.changed | draft.written;
  if (const BlockPos size = size_of(touched); size.x * size.y * size.z > most_cells_read_singly) {
    return compare_whole(draft, simd);
  }
  std::vector<int> cells;
  for_each_cell(touched, [&](BlockPos p) { cells.push_back(local_of(p).index()); });
  return compare_cells(draft, cells);
}

}  // namespace

Recorder::Recorder(Residency& world, const Drafts& drafts)
    : config_(world.config),
      drafts_(drafts),
      file_(dynamic_cast<const WorldFile*>(config_.store.get())) {}

bool Recorder::is_on() const {
  return file_ != nullptr && store::OpenFile::of(*file_).is_recording;
}

void Recorder::add(ChunkPos pos, LogEntry entry) {
  if (!entry.runs.empty()) {
    entry.y = pos.y;
    entries_[{store::OpenFile::dimension_of(*file_), column_of(pos)}].push_back(std::move(entry));
  }
}

std::int64_t Recorder::note_drafts(StepId step, bool is_consequence) {
  std::int64_t changed = 0;
  for (const auto& [pos, draft] : drafts_.all()) {
    LogEntry entry = compare_draft(draft, config_.simd);
    entry.step = step;
    entry.is_consequence = is_consequence;
    changed += entry.changed;
    add(pos, std::move(entry));
  }
  return changed;
}

void Recorder::note_step(const Step& step, Cause cause) {
  if (!is_on()) {
    return;
  }
  store::StepRecord& record = step_.emplace(step);
  record.dimension = store::OpenFile::dimension_name_of(*file_);
  record.changed = note_drafts(step.id, false);
  for (const auto& [pos, draft] : drafts_.all()) {
    record.box = record.box | draft.changed;
  }
  can_be_undone_ = cause != Cause::process;
}

void Recorder::note_addition(StepId step, Cause cause) {
  if (is_on()) {
    note_drafts(step, cause == Cause::process);
  }
}

void Recorder::note_consequence(StepId step, ChunkPos pos, std::span<const int> cells) {
  LogEntry entry = compare_cells(drafts_.all().at(pos), cells);
  entry.step = step;
  entry.is_consequence = true;
  add(pos, std::move(entry));
}

void Recorder::store(std::vector<ChunkEdits> edits) {
  if (entries_.empty() && !step_) {
    config_.store->write(edits);
    return;
  }
  const int dimension = store::OpenFile::dimension_of(*file_);
  store::Write write{.entries = std::exchange(entries_, {}),
                     .step = std::exchange(step_, {}),
                     .stack_dimension = dimension,
                     .move = can_be_undone_ ? store::StackMove::edit : store::StackMove::none};
  write.chunks[dimension] = std::move(edits);
  store::OpenFile::of(*file_).write(std::move(write));
}

}  // namespace terrapin::streaming
