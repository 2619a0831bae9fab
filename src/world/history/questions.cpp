#include "world/history/questions.hpp"
#include <ranges>

namespace terrapin::streaming {
namespace {

// `box` is in the chunk's own coordinates.
bool reaches_into(const store::LogEntry& entry, const Box& box) {
  if (box.empty() || (entry.changed == 0 && entry.entities.empty())) {
    return false;
  }
  return std::ranges::any_of(entry.runs, [&](const store::CellRun& run) {
    for (int start = run.start; start < run.end(); start = (start | (chunk_size - 1)) + 1) {
      const BlockPos first = cell_in({}, LocalPos::from_index(start));
      if (!(Box{first, first + BlockPos{run.end() - start - 1, 0, 0}} & box).empty()) {
        return true;
      }
    }
    return false;
  });
}

const store::CellRun* find_run(const store::LogEntry& entry, int cell) {
  const auto run = std::ranges::upper_bound(entry.runs, cell, {}, &store::CellRun::end);
  return run != entry.runs.end() && run->start <= cell ? &*run : nullptr;
}

}  // namespace

Result<std::vector<Step>> list_steps(store::LogReader& log, std::size_t most, StepId end) {
  std::vector<Step> steps;
  const auto visit = [&](const store::StepRecord& step) {
    if (!step.is_checkpoint() && steps.size() < most) {
      steps.push_back(static_cast<const Step&>(step));
    }
    return steps.size() < most;
  };
  return log.visit_steps(end, visit).map([&] { return std::move(steps); });
}

// No entry's step is later than its era. So once the list is full, older eras need no reading.
Result<std::vector<Step>> list_steps_in(store::LogReader& log, const store::Place& place,
                                        std::size_t most, StepId end) {
  const Result<store::ColumnEras> columns = log.changed_columns(place, 0);
  if (!columns) {
    return fail(columns.error());
  }
  std::set<StepId> ids;
  for (const auto& [key, newest] : *columns) {
    const StepId first = ids.size() < most || ids.empty() ? 0 : *ids.begin();
    const Result<store::ColumnLog> read =
        newest >= first ? log.read_column(key, first) : store::ColumnLog();
    if (!read) {
      return fail(read.error());
    }
    for (const store::LogEntry& entry : read->entries) {
      const ChunkPos pos{key.column.x, entry.y, key.column.z};
      if (entry.step != 0 && entry.step < end &&
          reaches_into(entry, (place.box & box_of(pos)) - origin_of(pos))) {
        ids.insert(entry.step);
      }
      if (ids.size() > most) {
        ids.erase(ids.begin());
      }
    }
  }
  std::vector<Step> steps;
  for (const StepId id : std::views::reverse(ids)) {
    const Result<const store::StepRecord*> step = log.find_step(id);
    if (!step) {
      return fail(step.error());
    }
    if (*step != nullptr) {
      steps.push_back(static_cast<const Step&>(**step));
    }
  }
  return steps;
}

Result<std::vector<CellStep>> list_cell_steps(
    store::LogReader& log, int dimension, BlockPos cell, std::size_t most,
    const std::function<Result<BlockId>()>& find_generated) {
  struct Touch {
    CellStep change;
    bool changes_entity = false;
  };
  const Result<store::ColumnLog> read = log.read_column({dimension, column_of(cell)}, 0);
  if (!read) {
    return fail(read.error());
  }
  // What one step did twice running, such as water that rose, counts once.
  const int index = local_of(cell).index();
  std::vector<Touch> touches;
  for (const store::LogEntry& entry : std::views::reverse(read->entries)) {
    const store::CellRun* run = entry.y == chunk_of(cell).y ? find_run(entry, index) : nullptr;
    if (run == nullptr) {
      continue;
    }
    if (touches.empty() || touches.back().change.step.id != entry.step) {
      touches.push_back({{.step = {.id = entry.step}, .to = run->after}});
    }
    Touch& touch = touches.back();
    touch.change.from = run->before;
    touch.change.is_consequence = entry.is_consequence;
    touch.changes_entity |=
        std::ranges::binary_search(entry.entities, index, {}, &store::EntityChange::cell);
  }

  const Result<BlockId> generated = touches.empty() ? air : find_generated();
  if (!generated) {
    return fail(generated.error());
  }
  std::vector<CellStep> steps;
  for (auto& [change, changes_entity] : touches) {
    change.from = change.from == unedited ? *generated : change.from;
    change.to = change.to == unedited ? *generated : change.to;
    if (steps.size() < most && (change.from != change.to || changes_entity)) {
      const Result<const store::StepRecord*> step = log.find_step(change.step.id);
      if (!step) {
        return fail(step.error());
      }
      change.step = *step != nullptr ? static_cast<const Step&>(**step) : change.step;
      steps.push_back(std::move(change));
    }
  }
  return steps;
}

}  // namespace terrapin::streaming
