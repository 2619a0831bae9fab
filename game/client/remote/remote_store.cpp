#include "client/remote/remote_store.hpp"

namespace terrapin::game {
namespace {

bool has_nothing(const ChunkEdits& chunk) {
  return (!chunk.cells || (chunk.cells->is_uniform() && chunk.cells->get({}) == unedited)) &&
         (!chunk.entities || chunk.entities->empty());
}

}  // namespace

Result<std::vector<ChunkEdits>> RemoteStore::read(ColumnPos column) const {
  std::vector<ChunkEdits> chunks;
  const std::scoped_lock lock(mutex_);
  if (const auto found = columns_.find(column); found != columns_.end()) {
    for (const auto& [y, chunk] : found->second) {
      chunks.push_back(chunk);
    }
  }
  return chunks;
}

void RemoteStore::write(std::span<const ChunkEdits> chunks) {
  const std::scoped_lock lock(mutex_);
  for (const ChunkEdits& chunk : chunks) {
    std::map<int, ChunkEdits>& column = columns_[column_of(chunk.pos)];
    merge(column[chunk.pos.y], chunk);
    if (has_nothing(column[chunk.pos.y]) && column.erase(chunk.pos.y) > 0 && column.empty()) {
      columns_.erase(column_of(chunk.pos));
    }
  }
}

// A map that is drawn in one go may ask for more than can be watched. The rest show no edits.
Result<EditSummary> RemoteStore::summarize(TilePos tile) const {
  const std::scoped_lock lock(mutex_);
  if (const auto found = summaries_.find(tile); found != summaries_.end()) {
    return found->second;
  }
  if (summaries_.size() < wire::most_tiles &&
      std::abs(tile.x) <= max_coordinate / tile.metres() + 1 &&
      std::abs(tile.z) <= max_coordinate / tile.metres() + 1) {
    summaries_[tile];
    wanted_.push_back(tile);
  }
  return {};
}

std::vector<TilePos> RemoteStore::take_wanted() {
  const std::scoped_lock lock(mutex_);
  return std::exchange(wanted_, {});
}

bool RemoteStore::has_wanted() const {
  const std::scoped_lock lock(mutex_);
  return !wanted_.empty();
}

bool RemoteStore::put_summary(TilePos tile, EditSummary summary) {
  const std::scoped_lock lock(mutex_);
  const auto found = summaries_.find(tile);
  if (found == summaries_.end() || runs_ + summary.size() > most_runs + found->second.size()) {
    return false;
  }
  runs_ = runs_ - found->second.size() + summary.size();
  found->second = std::move(summary);
  return true;
}

std::vector<TilePos> RemoteStore::list_tiles() const {
  const std::scoped_lock lock(mutex_);
  std::vector<TilePos> tiles(summaries_.size());
  std::ranges::transform(summaries_, tiles.begin(), [](const auto& entry) { return entry.first; });
  return tiles;
}

std::size_t RemoteStore::count_tiles() const {
  const std::scoped_lock lock(mutex_);
  return summaries_.size();
}

void RemoteStore::forget(TilePos tile) {
  const std::scoped_lock lock(mutex_);
  if (const auto found = summaries_.find(tile); found != summaries_.end()) {
    runs_ -= found->second.size();
    summaries_.erase(found);
    std::erase(wanted_, tile);
  }
}

}  // namespace terrapin::game
