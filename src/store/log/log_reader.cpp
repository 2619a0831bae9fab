#include "store/log/log_reader.hpp"
#include <ranges>

namespace terrapin::store {

Result<std::vector<StepRecord>> LogReader::read_page(StepId id) {
  constexpr std::size_t most_queued = 128;
  const std::scoped_lock disk(file_.disk_mutex);
  Result<std::vector<StepRecord>> page;
  if (file_.tables.has_log()) {
    page = read_step_page(file_.tables.database(), id);
  }
  const std::scoped_lock queue(file_.queue_mutex);
  const std::map<StepId, StepRecord>& queued = file_.queued_log.steps;
  const StepId first = page && !page->empty() ? page->front().id : 0;
  std::vector<StepRecord> newer;
  for (auto step = std::make_reverse_iterator(queued.upper_bound(id));
       step != queued.rend() && step->first > first && newer.size() < most_queued; ++step) {
    newer.push_back(step->second);
  }
  if (!page && newer.empty()) {
    return fail(file_.about("read", page.error()));
  }
  // If there are more in the queue, the row's steps may lie beyond those.
  const StepId oldest = !page || newer.size() == most_queued ? newer.back().id : 0;
  for (StepRecord& step : page.value_or(std::vector<StepRecord>())) {
    if (step.id > oldest) {
      newer.push_back(std::move(step));
    }
  }
  std::ranges::sort(newer, {}, &Step::id);
  return newer;
}

Result<const StepRecord*> LogReader::find_step(StepId id) {
  if (id != 0 && !known_.contains(id)) {
    Result<std::vector<StepRecord>> page = read_page(id);
    if (!page) {
      return fail(page.error());
    }
    for (StepRecord& step : *page) {
      const StepId own = step.id;
      known_.try_emplace(own, std::move(step));
    }
  }
  const auto found = known_.find(id);
  return found != known_.end() ? &found->second : nullptr;
}

Result<> LogReader::visit_steps(StepId end, const std::function<bool(const StepRecord&)>& visit) {
  while (end > 1) {
    const Result<std::vector<StepRecord>> page = read_page(end - 1);
    if (!page || page->empty() || page->front().id >= end) {
      return page.map([](const auto&) {});
    }
    for (const StepRecord& step : std::views::reverse(*page)) {
      if (step.id < end && !visit(step)) {
        return {};
      }
    }
    end = page->front().id;
  }
  return {};
}

Result<ColumnLog> LogReader::read_column(ColumnKey key, StepId first_era) {
  const std::scoped_lock disk(file_.disk_mutex);
  Tables& tables = file_.tables;
  Result<ColumnLog> log =
      tables.has_log() ? read_column_log(tables.database(), tables.block_of(), key, first_era)
                       : ColumnLog();
  if (!log) {
    return fail(file_.about("read", log.error()));
  }
  const std::scoped_lock queue(file_.queue_mutex);
  if (const auto queued = file_.queued_log.entries.find(key);
      queued != file_.queued_log.entries.end()) {
    for (const LogEntry& entry : queued->second) {
      if (entry.era >= first_era) {
        log->entries.emplace_back(entry).index = log->end;
      }
      ++log->end;
    }
  }
  return log;
}

Result<> LogReader::add_reach(std::span<const StepId> steps, std::set<ColumnKey>& columns) {
  const std::scoped_lock disk(file_.disk_mutex);
  if (const Result<> listed =
          file_.tables.has_log() ? list_reach(file_.tables.database(), steps, columns) : Result<>();
      !listed) {
    return fail(file_.about("read", listed.error()));
  }
  const std::scoped_lock queue(file_.queue_mutex);
  for (const auto& [key, entries] : file_.queued_log.entries) {
    if (std::ranges::any_of(entries, [&](const LogEntry& entry) {
          return entry.needs_reach && std::ranges::binary_search(steps, entry.step);
        })) {
      columns.insert(key);
    }
  }
  return {};
}

Result<ColumnEras> LogReader::changed_columns(const std::optional<Place>& place, StepId first_era) {
  const std::scoped_lock disk(file_.disk_mutex);
  ColumnEras columns;
  if (const Result<> listed =
          file_.tables.has_log()
              ? list_changed_columns(file_.tables.database(), place, first_era, columns)
              : Result<>();
      !listed) {
    return fail(file_.about("read", listed.error()));
  }
  const std::scoped_lock queue(file_.queue_mutex);
  for (const auto& [key, entries] : file_.queued_log.entries) {
    if (entries.back().era >= first_era && (!place || place->touches(key))) {
      columns[key] = entries.back().era;
    }
  }
  return columns;
}

}  // namespace terrapin::store
