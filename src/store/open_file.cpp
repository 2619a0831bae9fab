#include "store/open_file.hpp"

#include <fmt/format.h>
#include <chrono>
#include <limits>
#include "base/background.hpp"
#include "base/errors.hpp"

namespace terrapin::store {
namespace {

// Long enough to gather a burst of edits into one sync.
constexpr std::chrono::milliseconds batching_delay(200);
// Between the slices of a long read, so that others get the disk.
constexpr std::chrono::microseconds slice_pause(200);

UnixTime system_time() {
  return std::chrono::system_clock::to_time_t(std::chrono::system_clock::now());
}

}  // namespace

OpenFile::OpenFile(Tables opened, std::string file_name)
    : name(std::move(file_name)), tables(std::move(opened)), clock(system_time) {
  // A slice of each table is all that most worlds have.
  list_some_columns();
  list_some_columns();
  writer_ = std::jthread([this](const std::stop_token& stop) { keep_committing(stop); });
}

OpenFile::~OpenFile() {
  writer_ = {};
  tables.write_summaries();
}

Result<std::shared_ptr<WorldFile>> OpenFile::first_dimension(Tables tables,
                                                             const std::string& name) {
  const WorldRecipe if_missing;
  return WorldFile(std::make_shared<OpenFile>(std::move(tables), name), 0, {}, {})
      .dimension(WorldFile::first_dimension, if_missing.generator, if_missing.version);
}

Error OpenFile::about(std::string_view verb, const Error& cause) const {
  return prefixed(fmt::format("cannot {} the world '{}': ", verb, name), cause);
}

std::optional<int> OpenFile::find_dimension(std::string_view dimension) {
  const std::scoped_lock disk(disk_mutex);
  const std::vector<Catalogue::Dimension>& all = tables.catalogue().dimensions;
  const auto found = std::ranges::find(all, dimension, &Catalogue::Dimension::name);
  return found != all.end() ? std::optional(static_cast<int>(found - all.begin()) + 1)
                            : std::nullopt;
}

std::string OpenFile::name_dimension(int number) {
  const std::scoped_lock disk(disk_mutex);
  const std::vector<Catalogue::Dimension>& all = tables.catalogue().dimensions;
  return number >= 1 && number <= std::ssize(all) ? all[number - 1].name : "";
}

// Only one thread at a time calls this, so it may look at its own progress without a lock.
void OpenFile::list_some_columns() {
  if (stored_columns_.wants_slice()) {
    const std::scoped_lock disk(disk_mutex);
    const StoredColumns::Slice slice = stored_columns_.read_slice(tables.database());
    const std::scoped_lock queue(queue_mutex);
    stored_columns_.take(slice);
  }
}

bool OpenFile::may_have(int dimension, TilePos tile) {
  const std::scoped_lock queue(queue_mutex);
  return stored_columns_.may_have(dimension, tile);
}

Result<std::vector<ChunkEdits>> OpenFile::read(ColumnKey key) {
  using Limits = std::numeric_limits<int>;
  const auto [x, z] = key.column;
  if (!may_have(key.dimension, {0, x, z})) {
    return {};
  }
  const std::scoped_lock disk(disk_mutex);
  std::unique_lock queue(queue_mutex);
  EditMap found;
  if (const auto newer = queued.find(key.dimension); newer != queued.end()) {
    found.insert(newer->second.lower_bound({x, Limits::min(), z}),
                 newer->second.upper_bound({x, Limits::max(), z}));
  }
  queue.unlock();
  if (const Result<> read = tables.read(key.dimension, key.column, found); !read) {
    return fail(about("read", read.error()));
  }
  return in_order(found);
}

bool OpenFile::has_queued(int dimension, TilePos tile) {
  const std::scoped_lock queue(queue_mutex);
  return !trouble && queued.contains(dimension) &&
         std::ranges::any_of(queued[dimension], [&](const auto& chunk) {
           return chunk.second.cells &&
                  TilePos::holding(origin_of(chunk.first), tile.level) == tile;
         });
}

// Summaries are made of what has been committed. While the disk refuses them, they lag.
Result<EditSummary> OpenFile::summarize(int dimension, TilePos tile) {
  if (has_queued(dimension, tile)) {
    std::ignore = commit();
  }
  return summaries_.summarize(dimension, tile).map_error([&](const Error& cause) {
    return about("read", cause);
  });
}

void OpenFile::enqueue(int dimension, std::span<const ChunkEdits> chunks) {
  for (const ChunkEdits& chunk : chunks) {
    ChunkEdits& waiting = queued[dimension][chunk.pos];
    merge(waiting, chunk);
    stored_columns_.add({dimension, column_of(chunk.pos)});
  }
  wake.notify_one();
}

void OpenFile::write(int dimension, std::span<const ChunkEdits> chunks) {
  const std::scoped_lock queue(queue_mutex);
  enqueue(dimension, chunks);
}

std::optional<StepRecord> OpenFile::write(Write transaction) {
  const std::scoped_lock queue(queue_mutex);
  for (const auto& [dimension, chunks] : transaction.chunks) {
    enqueue(dimension, chunks);
  }
  std::optional<StepRecord>& step = transaction.step;
  if (step) {
    if (!marks.first_era()) {
      marks.start_at(step->id, values);
    }
    step->time = clock();
    marks.push({step->author, transaction.stack_dimension}, transaction.move, transaction.uncovered,
               *step, values);
    if (step->is_checkpoint()) {
      marks.add({step->detail, step->id, step->time}, values);
    }
    queued_log.steps.emplace(step->id, *step);
    wake.notify_one();
  }
  if (!marks.first_era()) {
    return step;  // a history starts with a step
  }
  const bool has_one_column = step && step->only_column() && transaction.entries.size() == 1;
  for (auto& [key, entries] : transaction.entries) {
    std::vector<LogEntry>& waiting = queued_log.entries[key];
    for (LogEntry& entry : entries) {
      entry.era = last_step;
      entry.needs_reach = entry.step != 0 && !has_one_column;
      waiting.push_back(std::move(entry));
    }
  }
  return step;
}

// A page of the log that SQLite cannot follow would fail every commit. The edits matter more. The
// history then has a gap, so it counts as starting after that.
Result<> OpenFile::commit_without_log(const Batch& batch) {
  Batch rest{batch.edits, batch.values, {}, batch.last_step};
  const StepId after_gap = batch.last_step + 1;
  ValueCache moved;
  std::unique_lock queue(queue_mutex);
  Marks(marks).start_at(after_gap, moved);
  queue.unlock();
  for (auto& [key, value] : moved.changed()) {
    rest.values[key] = std::move(value);
  }
  return tables.commit(rest).map([&] {
    queue.lock();
    marks.start_at(after_gap, values);
  });
}

// What was written meanwhile is newer.
void OpenFile::put_back(Batch batch) {
  for (const auto& [dimension, chunks] : batch.edits) {
    for (const auto& [pos, chunk] : chunks) {
      lay_under(queued[dimension], chunk);
    }
  }
  queued_log.steps.merge(batch.log.steps);
  for (auto& [key, older] : batch.log.entries) {
    std::vector<LogEntry>& newer = queued_log.entries[key];
    std::ranges::move(newer, std::back_inserter(older));
    newer = std::move(older);
  }
  values.mark_changed(batch.values);
  wake.notify_one();
}

Result<> OpenFile::commit() {
  const std::scoped_lock disk(disk_mutex);
  std::unique_lock queue(queue_mutex);
  Batch batch{std::exchange(queued, {}), values.take_changed(), std::exchange(queued_log, {}),
              last_step};
  queue.unlock();
  const bool is_due = !batch.empty() || tables.has_unsaved_names();
  Result<> result = is_due ? tables.commit(batch) : Result<>();
  if (!result && result.error().kind == ErrorKind::damaged && !batch.log.empty()) {
    result = commit_without_log(batch);
  }
  queue.lock();
  if (result) {
    trouble.reset();
    values.forget_removed();
    return {};
  }
  put_back(std::move(batch));
  trouble = about("save", result.error());
  return fail(*trouble);
}

void OpenFile::keep_committing(const std::stop_token& stop) {
  become_background_thread();
  const auto is_due = [this] {
    return !queued.empty() || !queued_log.empty() || values.has_changed();
  };
  std::unique_lock queue(queue_mutex);
  while (!stop.stop_requested()) {
    const bool lists = stored_columns_.wants_slice();
    if (!lists && !wake.wait(queue, stop, is_due)) {
      return;
    }
    const auto deadline = std::chrono::steady_clock::now() + batching_delay;
    queue.unlock();
    while (stored_columns_.wants_slice() && !stop.stop_requested() &&
           std::chrono::steady_clock::now() < deadline) {
      list_some_columns();
      std::this_thread::sleep_for(slice_pause);
    }
    queue.lock();
    wake.wait_until(queue, stop, deadline, [] { return false; });
    if (is_due()) {
      queue.unlock();
      std::ignore = commit();  // a failure is kept as the `trouble`
      queue.lock();
    }
  }
}

Result<> OpenFile::copy_to(const std::string& path) {
  std::unique_lock disk(disk_mutex);
  const auto let_others_in = [&] {
    disk.unlock();
    std::this_thread::sleep_for(slice_pause);
    disk.lock();
  };
  Result<> copied = sql::Database::open(path).and_then(
      [&](sql::Database copy) { return tables.database().copy_to(copy, let_others_in); });
  std::unique_lock queue(queue_mutex);
  const Batch unsaved{queued, values.changed(), queued_log, last_step};
  queue.unlock();
  if (!copied || (unsaved.empty() && !tables.has_unsaved_names())) {
    return copied;
  }
  const Catalogue catalogue = tables.catalogue();
  disk.unlock();
  return Tables::open(path, tables.blocks(), {}).and_then([&](Tables copy) {
    return copy.catch_up(catalogue, unsaved);
  });
}

}  // namespace terrapin::store
