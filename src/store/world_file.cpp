#include "terrapin/store/world_file.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <condition_variable>
#include <limits>
#include <mutex>
#include <thread>

#include "store/tables.hpp"

namespace terrapin {
namespace {

// Long enough to gather a burst of edits into one sync.
constexpr std::chrono::milliseconds batching_delay(200);

Error about(std::string_view verb, const std::string& name, const Error& cause) {
  return {fmt::format("cannot {} the world '{}': {}", verb, name, cause.message)};
}

}  // namespace

// Whoever needs both locks takes `disk_mutex` first. `write` takes only `queue_mutex`, which is
// never held over I/O.
struct WorldFile::State {
  State(store::Tables opened, std::string file_name)
      : name(std::move(file_name)), tables(std::move(opened)) {}

  Result<> commit() {
    const std::scoped_lock disk(disk_mutex);
    std::unique_lock queue(queue_mutex);
    store::Batch batch{std::exchange(queued, {}),
                       std::exchange(values_changed, false) ? values : store::Values()};
    queue.unlock();
    const Result<> result = batch.empty() ? Result<>() : tables.commit(batch);
    queue.lock();
    if (result) {
      trouble.reset();
      return {};
    }
    queued.merge(batch.edits);  // what was written meanwhile is newer, and stays
    values_changed |= !batch.values.empty();
    wake.notify_one();
    trouble = about("save", name, result.error());
    return fail(*trouble);
  }

  void keep_committing(const std::stop_token& stop) {
    std::unique_lock queue(queue_mutex);
    while (!stop.stop_requested() &&
           wake.wait(queue, stop, [this] { return !queued.empty() || values_changed; })) {
      wake.wait_for(queue, stop, batching_delay, [] { return false; });
      queue.unlock();
      commit();
      queue.lock();
    }
  }

  bool has_queued(TilePos tile) {
    const std::scoped_lock queue(queue_mutex);
    return !trouble && std::ranges::any_of(queued, [&](const auto& chunk) {
      return TilePos::holding(origin_of(chunk.first), tile.level) == tile;
    });
  }

  std::string name;
  std::mutex disk_mutex;
  store::Tables tables;
  std::mutex queue_mutex;
  std::condition_variable_any wake;
  store::EditMap queued;
  store::Values values;  // all that were ever put, so that their memory is reused
  bool values_changed = false;
  std::optional<Error> trouble;
  std::jthread writer{[this](const std::stop_token& stop) { keep_committing(stop); }};
};

WorldFile::WorldFile(std::unique_ptr<State> state) : state_(std::move(state)) {}

WorldFile::~WorldFile() {
  save();
}

Result<std::shared_ptr<WorldFile>> WorldFile::open(const std::filesystem::path& path,
                                                   std::shared_ptr<const BlockTable> blocks,
                                                   const WorldRecipe& if_new) {
  std::error_code ignored;
  // SQLite would take a file of one byte for an empty database, and overwrite it.
  if (std::filesystem::file_size(path, ignored) == 1) {
    return fail(about("open", path.string(), {"it is not a Terrapin world"}));
  }
  // Made absolute, no file name means anything special to SQLite.
  const std::string location =
      path.empty() ? ":memory:" : std::filesystem::absolute(path, ignored).string();
  Result<store::Tables> tables = store::Tables::open(location, std::move(blocks), if_new);
  if (!tables) {
    return fail(about("open", path.string(), tables.error()));
  }
  return std::shared_ptr<WorldFile>(
      new WorldFile(std::make_unique<State>(std::move(*tables), path.string())));
}

const WorldRecipe& WorldFile::recipe() const {
  return state_->tables.recipe();
}

Result<std::vector<ChunkEdits>> WorldFile::read(ColumnPos column) const {
  using Limits = std::numeric_limits<int>;
  const std::scoped_lock disk(state_->disk_mutex);
  std::unique_lock queue(state_->queue_mutex);
  const store::EditMap& queued = state_->queued;
  store::EditMap found(queued.lower_bound({column.x, Limits::min(), column.z}),
                       queued.upper_bound({column.x, Limits::max(), column.z}));
  queue.unlock();
  if (const Result<> read = state_->tables.read(column, found); !read) {
    return fail(about("read", state_->name, read.error()));
  }
  return store::in_order(found);
}

// Summaries are made as edits are committed. While the disk refuses them, they lag.
Result<EditSummary> WorldFile::summarize(TilePos tile) const {
  if (state_->has_queued(tile)) {
    state_->commit();
  }
  const std::scoped_lock disk(state_->disk_mutex);
  return state_->tables.summary(tile).map_error(
      [&](const Error& cause) { return about("read", state_->name, cause); });
}

void WorldFile::write(std::span<const ChunkEdits> chunks) {
  const std::scoped_lock queue(state_->queue_mutex);
  for (const ChunkEdits& chunk : chunks) {
    state_->queued[chunk.pos] = chunk.cells;
  }
  state_->wake.notify_one();
}

Result<std::optional<std::string>> WorldFile::get(std::string_view key) const {
  const std::scoped_lock disk(state_->disk_mutex);
  {
    const std::scoped_lock queue(state_->queue_mutex);
    if (const auto found = state_->values.find(key); found != state_->values.end()) {
      return found->second;
    }
  }
  return state_->tables.get(key).map_error(
      [&](const Error& cause) { return about("read", state_->name, cause); });
}

void WorldFile::put(std::string_view key, std::string_view value) {
  const std::scoped_lock queue(state_->queue_mutex);
  auto entry = state_->values.find(key);
  if (entry == state_->values.end()) {
    entry = state_->values.try_emplace(std::string(key)).first;
    entry->second.reserve(2 * value.size());
  }
  entry->second = value;
  state_->values_changed = true;
  state_->wake.notify_one();
}

Result<> WorldFile::save() {
  return state_->commit();
}

std::optional<Error> WorldFile::trouble() const {
  const std::scoped_lock queue(state_->queue_mutex);
  return state_->trouble;
}

}  // namespace terrapin
