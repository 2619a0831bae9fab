#include "terrapin/store/world_file.hpp"

#include <fmt/format.h>

#include "base/errors.hpp"
#include "store/new_file.hpp"
#include "store/open_file.hpp"
#include "store/step_count.hpp"

namespace terrapin {

WorldFile::WorldFile(std::shared_ptr<store::OpenFile> state, int dimension, std::string_view name,
                     WorldRecipe recipe)
    : state_(std::move(state)),
      dimension_(dimension),
      dimension_name_(name),
      recipe_(std::move(recipe)) {}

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
    return fail(
        prefixed(fmt::format("cannot open the world '{}': ", path.string()), tables.error()));
  }
  return store::OpenFile::first_dimension(std::move(*tables), path.string());
}

Result<std::shared_ptr<WorldFile>> WorldFile::dimension(std::string_view name,
                                                        std::string_view generator_if_new,
                                                        int version_if_new) const {
  const std::scoped_lock disk(state_->disk_mutex);
  const store::DimensionRow row = state_->tables.dimension(name, generator_if_new, version_if_new);
  return std::shared_ptr<WorldFile>(new WorldFile(state_, row.number, name, row.recipe));
}

Result<std::vector<ChunkEdits>> WorldFile::read(ColumnPos column) const {
  return state_->read({dimension_, column});
}

Result<EditSummary> WorldFile::summarize(TilePos tile) const {
  return state_->summarize(dimension_, tile);
}

const BlockTable* WorldFile::blocks() const {
  return state_->tables.blocks().get();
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
    return fail(state_->about("read", listed.error()));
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
  state_->write(dimension_, chunks);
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
      [&](const Error& cause) { return state_->about("read", cause); });
}

Result<std::map<std::string, std::string>> WorldFile::get_all(std::string_view prefix) const {
  const std::scoped_lock disk(state_->disk_mutex);
  Result<std::map<std::string, std::string>> found = state_->tables.get_all(prefix);
  if (!found) {
    return fail(state_->about("read", found.error()));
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
  return store::make_new_file(to,
                              [&](const std::string& partial) { return state_->copy_to(partial); });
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
