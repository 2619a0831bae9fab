#include "terrapin/store/world_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <condition_variable>
#include <limits>
#include <mutex>
#include <thread>

#include <atomic>
#include "base/background.hpp"
#include "base/errors.hpp"
#include "store/new_file.hpp"
#include "store/step_count.hpp"
#include "store/tables.hpp"
#include "store/value_cache.hpp"

namespace terrapin {
namespace {

// Long enough to gather a burst of edits into one sync.
constexpr std::chrono::milliseconds batching_delay(200);

Error about(std::string_view verb, const std::string& name, const Error& cause) {
  return prefixed(fmt::format("cannot {} the world '{}': ", verb, name), cause);
}

}  // namespace

// Whoever needs both locks takes `disk_mutex` first. `write` takes only `queue_mutex`, which is
// never held over I/O.
struct WorldFile::State {
  State(store::Tables opened, std::string file_name)
      : name(std::move(file_name)), tables(std::move(opened)) {}

  ~State() {
    writer = {};
    tables.write_summaries();
  }
  State(const State&) = delete;
  State& operator=(const State&) = delete;

  // The disk is held only while a row is read, so this keeps no save waiting.
  Result<EditSummary> summary(int dimension, TilePos tile) {
    std::unique_lock disk(disk_mutex);
    if (tile.level == 0) {
      // Damage is for whoever loads the column to report. It must not stop the far view.
      store::EditMap edits;
      std::ignore = tables.read_cells(dimension, {tile.x, tile.z}, edits);
      disk.unlock();
      return summarize_column(store::in_order(edits));
    }
    if (Result<std::optional<EditSummary>> kept = tables.kept_summary(dimension, tile);
        !kept || *kept) {
      return kept.map([](std::optional<EditSummary>& own) { return std::move(*own); });
    }
    const std::uint64_t made_at = tables.commits();
    disk.unlock();
    std::array<EditSummary, 4> children;
    for (int i = 0; i < 4; ++i) {
      Result<EditSummary> child = summary(dimension, tile.child(i));
      if (!child) {
        return child;
      }
      children[i] = std::move(*child);
    }
    EditSummary made = summarize_children(children);
    disk.lock();
    tables.keep_summary(dimension, tile, made, made_at);
    return made;
  }

  Result<> commit() {
    const std::scoped_lock disk(disk_mutex);
    std::unique_lock queue(queue_mutex);
    store::Batch batch{std::exchange(queued, {}), values.take_changed(), last_step};
    queue.unlock();
    const Result<> result =
        batch.empty() && !tables.has_unsaved_names() ? Result<>() : tables.commit(batch);
    queue.lock();
    if (result) {
      trouble.reset();
      values.forget_removed();
      return {};
    }
    for (const auto& [dimension, chunks] : batch.edits) {
      for (const auto& [pos, chunk] : chunks) {
        store::lay_under(queued[dimension], chunk);  // what was written meanwhile is newer
      }
    }
    values.mark_changed(batch.values);
    wake.notify_one();
    trouble = about("save", name, result.error());
    return fail(*trouble);
  }

  void keep_committing(const std::stop_token& stop) {
    become_background_thread();
    std::unique_lock queue(queue_mutex);
    while (!stop.stop_requested() &&
           wake.wait(queue, stop, [this] { return !queued.empty() || values.has_changed(); })) {
      wake.wait_for(queue, stop, batching_delay, [] { return false; });
      queue.unlock();
      commit();
      queue.lock();
    }
  }

  bool has_queued(int dimension, TilePos tile) {
    const std::scoped_lock queue(queue_mutex);
    return !trouble && queued.contains(dimension) &&
           std::ranges::any_of(queued[dimension], [&](const auto& chunk) {
             return chunk.second.cells &&
                    TilePos::holding(origin_of(chunk.first), tile.level) == tile;
           });
  }

  std::string name;
  std::mutex disk_mutex;
  store::Tables tables;
  std::mutex queue_mutex;
  std::condition_variable_any wake;
  std::map<int, store::EditMap> queued;  // by dimension
  store::ValueCache values;
  std::optional<Error> trouble;
  std::set<int> attached;  // the dimensions that have a World
  std::atomic<StepId> last_step{tables.saved_last_step()};
  std::jthread writer{[this](const std::stop_token& stop) { keep_committing(stop); }};
};

WorldFile::WorldFile(std::shared_ptr<State> state, int dimension, WorldRecipe recipe)
    : state_(std::move(state)), dimension_(dimension), recipe_(std::move(recipe)) {}

WorldFile::~WorldFile() {
  std::ignore = save();
}

Result<std::shared_ptr<WorldFile>> WorldFile::open(const std::filesystem::path& path,
                                                   std::shared_ptr<const BlockTable> blocks,
                                                   const WorldRecipe& if_new) {
  std::error_code ignored;
  // Made absolute, no file name means anything special to SQLite.
  const std::string location =
      path.empty() ? ":memory:" : std::filesystem::absolute(path, ignored).string();
  Result<store::Tables> tables = store::Tables::open(location, std::move(blocks), if_new);
  if (!tables) {
    return fail(about("open", path.string(), tables.error()));
  }
  return WorldFile(std::make_shared<State>(std::move(*tables), path.string()), 0, {})
      .dimension(first_dimension, if_new.generator, if_new.version);
}

Result<std::shared_ptr<WorldFile>> WorldFile::dimension(std::string_view name,
                                                        std::string_view generator_if_new,
                                                        int version_if_new) const {
  const std::scoped_lock disk(state_->disk_mutex);
  const store::DimensionRow row = state_->tables.dimension(name, generator_if_new, version_if_new);
  return std::shared_ptr<WorldFile>(new WorldFile(state_, row.number, row.recipe));
}

Result<std::vector<ChunkEdits>> WorldFile::read(ColumnPos column) const {
  using Limits = std::numeric_limits<int>;
  const std::scoped_lock disk(state_->disk_mutex);
  std::unique_lock queue(state_->queue_mutex);
  store::EditMap found;
  if (const auto queued = state_->queued.find(dimension_); queued != state_->queued.end()) {
    found.insert(queued->second.lower_bound({column.x, Limits::min(), column.z}),
                 queued->second.upper_bound({column.x, Limits::max(), column.z}));
  }
  queue.unlock();
  if (const Result<> read = state_->tables.read(dimension_, column, found); !read) {
    return fail(about("read", state_->name, read.error()));
  }
  return store::in_order(found);
}

// Summaries are made of what has been committed. While the disk refuses them, they lag.
Result<EditSummary> WorldFile::summarize(TilePos tile) const {
  if (state_->has_queued(dimension_, tile)) {
    state_->commit();
  }
  return state_->summary(dimension_, tile).map_error([&](const Error& cause) {
    return about("read", state_->name, cause);
  });
}

const BlockTable* WorldFile::blocks() const {
  return &state_->tables.blocks();
}

// An unnamed file with the default recipe is only somewhere to keep edits.
const WorldRecipe* WorldFile::land_recipe() const {
  const bool is_scratch = state_->name.empty() && recipe_ == WorldRecipe();
  return checks_land_ && !is_scratch ? &recipe_ : nullptr;
}

Result<std::vector<ColumnPos>> WorldFile::list_columns(const Box& region) const {
  if (region.empty()) {
    return {};
  }
  const std::scoped_lock disk(state_->disk_mutex);
  std::set<ColumnPos> found;
  if (const Result<> listed = state_->tables.list_columns(dimension_, region, found); !listed) {
    return fail(about("read", state_->name, listed.error()));
  }
  const std::scoped_lock queue(state_->queue_mutex);
  if (const auto queued = state_->queued.find(dimension_); queued != state_->queued.end()) {
    const ColumnPos low = column_of(region.min);
    const ColumnPos high = column_of(region.max);
    for (const auto& [pos, chunk] : queued->second) {
      if (pos.x >= low.x && pos.x <= high.x && pos.z >= low.z && pos.z <= high.z) {
        found.insert(column_of(pos));
      }
    }
  }
  return std::vector(found.begin(), found.end());
}

StepId WorldFile::count_step(StepId id) {
  return store::count_step(state_->last_step, id);
}

StepId WorldFile::last_step_id() const {
  return state_->last_step;
}

bool WorldFile::attach_world() {
  const std::scoped_lock queue(state_->queue_mutex);
  return state_->attached.insert(dimension_).second;
}

void WorldFile::detach_world() {
  const std::scoped_lock queue(state_->queue_mutex);
  state_->attached.erase(dimension_);
}

void WorldFile::write(std::span<const ChunkEdits> chunks) {
  const std::scoped_lock queue(state_->queue_mutex);
  for (const ChunkEdits& chunk : chunks) {
    store::EditMap& queued = state_->queued[dimension_];
    ChunkEdits older = std::exchange(queued[chunk.pos], chunk);
    older.pos = chunk.pos;
    store::lay_under(queued, older);
  }
  state_->wake.notify_one();
}

Result<std::optional<std::string>> WorldFile::get(std::string_view key) const {
  const std::scoped_lock disk(state_->disk_mutex);
  {
    const std::scoped_lock queue(state_->queue_mutex);
    if (const std::optional<std::string>* newer = state_->values.find(key)) {
      return *newer;
    }
  }
  return state_->tables.get(key).map_error(
      [&](const Error& cause) { return about("read", state_->name, cause); });
}

Result<std::map<std::string, std::string>> WorldFile::get_all(std::string_view prefix) const {
  const std::scoped_lock disk(state_->disk_mutex);
  Result<std::map<std::string, std::string>> found = state_->tables.get_all(prefix);
  if (!found) {
    return fail(about("read", state_->name, found.error()));
  }
  const std::scoped_lock queue(state_->queue_mutex);
  for (auto& [key, value] : state_->values.changed()) {
    if (!value) {
      found->erase(key);
    } else if (key.starts_with(prefix)) {
      (*found)[key] = std::move(*value);
    }
  }
  return found;
}

void WorldFile::put(std::string_view key, std::string_view value) {
  put_all(std::array{KeyValue{key, value}});
}

void WorldFile::put_all(std::span<const KeyValue> values) {
  const std::scoped_lock queue(state_->queue_mutex);
  for (const auto& [key, value] : values) {
    state_->values.put(key, value);
  }
  state_->wake.notify_one();
}

Result<> WorldFile::save() {
  return state_->commit();
}

Result<> WorldFile::back_up(const std::filesystem::path& to) {
  std::ignore = save();  // what the disk refuses goes into the copy all the same
  return store::make_new_file(to, [&](const std::string& partial) {
    const std::scoped_lock disk(state_->disk_mutex);
    std::unique_lock queue(state_->queue_mutex);
    const store::Batch unsaved{state_->queued, state_->values.changed(), state_->last_step};
    queue.unlock();
    return state_->tables.copy_to(partial, unsaved);
  });
}

bool WorldFile::is_in_use(const std::filesystem::path& path) {
  std::error_code ignored;
  if (!std::filesystem::is_regular_file(path, ignored)) {
    return false;
  }
  const Result<store::FileLock> lock = store::FileLock::take(path);
  return !lock && lock.error().kind == ErrorKind::in_use;
}

std::optional<Error> WorldFile::trouble() const {
  const std::scoped_lock queue(state_->queue_mutex);
  return state_->trouble;
}

}  // namespace terrapin
