#include "server/hosting/land_feed.hpp"

#include <fmt/format.h>

namespace terrapin::game {
namespace {

using Watched = wire::Watch::Kind;
using EditsKind = wire::RegionEdits::Kind;

// Beyond these, a snapshot is the shorter way to say it.
constexpr std::size_t most_changes_at_once = 256;
constexpr std::size_t most_held_changes = 64;
// No more is read for a client while this much is waiting to be sent.
constexpr std::size_t most_backlog_bytes = 256 << 10;
constexpr std::size_t most_places_a_job = 512;
constexpr std::size_t most_syncs = 16;

// Far tiles that have changed share this much, but each client gets the least.
constexpr double renewal_bytes_a_second = 30'000;
constexpr double least_renewal_bytes_a_second = 600;
constexpr std::size_t most_tiles_renewed_at_once = 64;
// The reader rests this many times as long as it took to renew them.
constexpr int renewal_rest = 12;
constexpr std::chrono::milliseconds least_renewal_rest(250);

std::vector<TilePos> take_some(std::deque<TilePos>& queue, std::size_t most,
                               const auto& is_wanted) {
  std::vector<TilePos> taken;
  for (; !queue.empty() && taken.size() < most; queue.pop_front()) {
    if (is_wanted(queue.front())) {
      taken.push_back(queue.front());
    }
  }
  return taken;
}

}  // namespace

LandFeed::LandFeed(std::shared_ptr<Level> level) : level_(std::move(level)) {
  World& world = level_->world();
  if (level_->base() != nullptr) {
    whole_land_.emplace(world);
  }
  listeners_ = {
      world.listen_to_edits([this](Cause, std::span<const ChunkChange> changes) {
        for (const ChunkChange& change : changes) {
          note_change(change.cells, &change);
        }
      }),
      world.listen_to_unloaded([this](const Box& cells) { note_change(cells, nullptr); })};
}

LandFeed::~LandFeed() {
  for (const ListenerId listener : listeners_) {
    level_->world().stop_listening(listener);
  }
}

// The cells lie in one column.
void LandFeed::note_change(const Box& cells, const ChunkChange* change) {
  for (int level = 0; level <= max_level; ++level) {
    make_stale(TilePos::holding(cells.min, level));
  }
  const auto found = regions_.find(TilePos::holding(cells.min, wire::region_level));
  if (found == regions_.end()) {
    return;
  }
  Region& region = found->second;
  changed_regions_.insert(found->first);
  region.needs_snapshot |= change == nullptr || region.changes.size() == most_changes_at_once;
  if (!region.needs_snapshot) {
    region.changes.emplace_back(*change).origin = {};
  }
}

void LandFeed::make_stale(TilePos pos) {
  if (const auto tile = tiles_.find(pos);
      tile != tiles_.end() && !std::exchange(tile->second.is_stale, true)) {
    stale_tiles_.push_back(pos);
  }
}

void LandFeed::unwatch_region(Watcher& watcher, TilePos pos) {
  if (watcher.regions_.erase(pos) > 0 && std::erase(regions_[pos].watchers, &watcher) > 0 &&
      regions_[pos].watchers.empty()) {
    regions_.erase(pos);
    changed_regions_.erase(pos);
  }
}

void LandFeed::unwatch_tile(Watcher& watcher, TilePos pos) {
  if (watcher.tiles_.erase(pos) > 0 && std::erase(tiles_[pos].watchers, &watcher) > 0 &&
      tiles_[pos].watchers.empty() && tiles_[pos].readers == 0) {
    tiles_.erase(pos);
  }
}

void LandFeed::remove(Watcher& watcher) {
  answer_syncs(watcher);
  while (!watcher.regions_.empty()) {
    unwatch_region(watcher, watcher.regions_.begin()->first);
  }
  while (!watcher.tiles_.empty()) {
    unwatch_tile(watcher, watcher.tiles_.begin()->first);
  }
  for (Reading& reading : jobs_) {
    reading.watcher = reading.watcher == &watcher ? nullptr : reading.watcher;
  }
  std::erase(watchers_, &watcher);
}

Result<> LandFeed::watch(Watcher& watcher, const wire::Watch& change) {
  const bool is_regions = change.kind == Watched::regions;
  for (const TilePos pos : change.dropped) {
    is_regions ? unwatch_region(watcher, pos) : unwatch_tile(watcher, pos);
  }
  for (const TilePos pos : change.added) {
    if (is_regions && pos.level == wire::region_level && watcher.regions_.try_emplace(pos).second) {
      regions_[pos].watchers.push_back(&watcher);
      watcher.wanted_regions_.push_back(pos);
    } else if (!is_regions && watcher.tiles_.try_emplace(pos).second) {
      tiles_[pos].watchers.push_back(&watcher);
      watcher.wanted_tiles_.push_back(pos);
    }
  }
  // The queues still hold what was dropped before its turn.
  constexpr std::size_t most_queued = 4 * wire::most_tiles;
  if (watcher.regions_.size() > wire::most_regions || watcher.tiles_.size() > wire::most_tiles ||
      watcher.wanted_regions_.size() + watcher.wanted_tiles_.size() + watcher.owed_tiles_.size() >
          most_queued) {
    return fail(ErrorKind::too_large, fmt::format("a client may watch {} regions and {} far tiles",
                                                  wire::most_regions, wire::most_tiles));
  }
  return {};
}

Result<> LandFeed::sync(Watcher& watcher, ActionId id) {
  if (watcher.syncs_.size() >= most_syncs || watcher.wanted_tiles_.size() > 2 * wire::most_tiles) {
    return fail(ErrorKind::too_large, "too many syncs are waiting");
  }
  for (const auto& [pos, own] : watcher.tiles_) {
    if (const Tile& tile = tiles_[pos]; tile.is_stale || tile.readers > 0 || own.is_owed) {
      watcher.wanted_tiles_.push_back(pos);
    }
  }
  watcher.syncs_.push_back(id);
  return {};
}

void LandFeed::answer_syncs(Watcher& watcher) {
  for (const ActionId id : std::exchange(watcher.syncs_, {})) {
    watcher.link_.send(wire::encode(events::Answered{id, Answer{{"Up to date"}}}));
    watcher.is_awaited_ = true;
  }
}

void LandFeed::outdate(Watcher& watcher, TilePos pos) {
  Watcher::Region& own = watcher.regions_[pos];
  own.held.clear();
  own.is_outdated = own.state == Watcher::Region::State::being_read;
  if (own.state == Watcher::Region::State::live) {
    own.state = Watcher::Region::State::queued;
    watcher.wanted_regions_.push_back(pos);
    watcher.link_.send(wire::encode(wire::RegionEdits{pos, EditsKind::outdated}));
  }
}

// A snapshot that is being read may or may not have them. Applying them after it is right either
// way, since a change gives the cell's new block.
void LandFeed::send_changes(TilePos pos, Region& region) {
  const bool needs_snapshot = std::exchange(region.needs_snapshot, false);
  const std::vector<ChunkChange> changes = std::exchange(region.changes, {});
  const std::string message =
      needs_snapshot
          ? ""
          : wire::encode(wire::RegionEdits{pos, EditsKind::changes,
                                           encode_changes(level_->world().blocks(), changes)});
  for (Watcher* watcher : region.watchers) {
    Watcher::Region& own = watcher->regions_[pos];
    if (needs_snapshot || own.held.size() == most_held_changes ||
        watcher->link_.unsent_bytes() > 4 * most_backlog_bytes) {
      outdate(*watcher, pos);
    } else if (own.state == Watcher::Region::State::live) {
      watcher->link_.send(message);
    } else if (own.state == Watcher::Region::State::being_read && !own.is_outdated) {
      own.held.push_back(message);
    }
  }
}

std::size_t LandFeed::send_tile(Watcher& watcher, TilePos pos) {
  const auto own = watcher.tiles_.find(pos);
  if (own == watcher.tiles_.end()) {
    return 0;
  }
  const Tile& tile = tiles_[pos];
  own->second.is_owed = false;
  if (tile.message.empty() || std::exchange(own->second.sent_hash, tile.hash) == tile.hash) {
    return 0;
  }
  watcher.link_.send(tile.message);
  return tile.message.size();
}

void LandFeed::start(Watcher* watcher, Watched kind, std::vector<TilePos> places) {
  if (places.empty()) {
    return;
  }
  for (const TilePos pos : kind == Watched::tiles ? std::span(places) : std::span<TilePos>()) {
    ++tiles_[pos].readers;
    tiles_[pos].is_stale = false;
  }
  const World& world = level_->world();
  jobs_.push_back({std::make_unique<ReadJob>(world, whole_land_ ? *whole_land_ : world.store(),
                                             kind, std::move(places)),
                   watcher});
  reader_->submit(*jobs_.back().job, Urgency::normal);
  if (watcher != nullptr) {
    watcher->has_job_ = true;
  }
}

// Reading one would wait for a save's survey, and hold up everybody's regions.
bool LandFeed::can_read_tiles() const {
  return level_->base() == nullptr ||
         level_->base()->survey(level_->dimension().name).value_or(0) == 0;
}

// Each watcher has one job at a time, so they take turns.
void LandFeed::serve(Watcher& watcher) {
  const auto has_room = [&] {
    return !watcher.has_job_ && watcher.link_.unsent_bytes() < most_backlog_bytes;
  };
  while (has_room() && !watcher.wanted_regions_.empty()) {
    start(&watcher, Watched::regions,
          take_some(watcher.wanted_regions_, most_places_a_job, [&](TilePos pos) {
            const auto own = watcher.regions_.find(pos);
            if (own == watcher.regions_.end() ||
                own->second.state != Watcher::Region::State::queued) {
              return false;
            }
            own->second.state = Watcher::Region::State::being_read;
            return true;
          }));
  }
  while (has_room() && !watcher.wanted_tiles_.empty() && can_read_tiles()) {
    start(&watcher, Watched::tiles,
          take_some(watcher.wanted_tiles_, most_places_a_job, [&](TilePos pos) {
            if (!watcher.tiles_.contains(pos)) {
              return false;
            }
            const Tile& tile = tiles_[pos];
            const bool must_be_read = tile.is_stale || tile.readers > 0 || !has_room();
            if (!must_be_read) {
              send_tile(watcher, pos);
            }
            return must_be_read;
          }));
  }
  if (!watcher.has_job_ && watcher.wanted_regions_.empty() && watcher.wanted_tiles_.empty()) {
    answer_syncs(watcher);
  }
}

void LandFeed::take_regions(const ReadJob& job, Watcher& watcher) {
  for (std::size_t i = job.places.size(); i-- > 0;) {
    const TilePos pos = job.places[i];
    const auto found = watcher.regions_.find(pos);
    if (found == watcher.regions_.end() ||
        found->second.state != Watcher::Region::State::being_read) {
      continue;
    }
    const Watcher::Region was = std::exchange(found->second, {});
    if (i >= job.reads.size()) {
      watcher.wanted_regions_.push_front(pos);
      continue;
    }
    found->second.state = Watcher::Region::State::live;
    watcher.link_.send(job.reads[i].message);
    for (const std::string& message : was.held) {
      watcher.link_.send(message);
    }
    if (was.is_outdated) {
      outdate(watcher, pos);
    }
  }
}

void LandFeed::take_tiles(ReadJob& job, Watcher* watcher) {
  for (std::size_t i = job.places.size(); i-- > 0;) {
    const TilePos pos = job.places[i];
    Tile& tile = tiles_[pos];
    --tile.readers;
    if (tile.readers == 0 && tile.watchers.empty()) {
      tiles_.erase(pos);
    } else if (i >= job.reads.size()) {
      tile.is_stale = true;
      (watcher != nullptr ? watcher->wanted_tiles_ : stale_tiles_).push_front(pos);
      if (watcher != nullptr && !tile.message.empty()) {
        stale_tiles_.push_back(pos);  // others are waiting for it too
      }
    } else {
      const bool has_changed = std::exchange(tile.hash, job.reads[i].hash) != job.reads[i].hash;
      tile.message = std::move(job.reads[i].message);
      if (watcher != nullptr) {
        send_tile(*watcher, pos);
      }
      for (Watcher* each : has_changed ? std::span(tile.watchers) : std::span<Watcher*>()) {
        if (each != watcher && !std::exchange(each->tiles_[pos].is_owed, true)) {
          each->owed_tiles_.push_back(pos);
        }
      }
    }
  }
}

void LandFeed::send() {
  for (const TilePos pos : std::exchange(changed_regions_, {})) {
    send_changes(pos, regions_[pos]);
  }
  for (; !jobs_.empty() && jobs_.front().job->is_done; jobs_.pop_front()) {
    const auto& [job, watcher] = jobs_.front();
    if (job->kind == Watched::tiles) {
      take_tiles(*job, watcher);
    } else if (watcher != nullptr) {
      take_regions(*job, *watcher);
    }
    if (watcher == nullptr) {
      next_renewal_ =
          std::chrono::steady_clock::now() +
          std::max<std::chrono::nanoseconds>(job->time * renewal_rest, least_renewal_rest);
      continue;
    }
    watcher->has_job_ = false;
    watcher->is_awaited_ = true;
    if (job->failure) {
      watcher->link_.send(wire::encode(events::Answered{0, fail(*job->failure)}));
    }
  }
  for (Watcher* watcher : watchers_) {
    serve(*watcher);
  }
}

void LandFeed::renew_tiles() {
  if (std::chrono::steady_clock::now() >= next_renewal_ &&
      std::ranges::all_of(jobs_, &Reading::watcher)) {
    start(nullptr, Watched::tiles,
          take_some(stale_tiles_, most_tiles_renewed_at_once, [&](TilePos pos) {
            const auto tile = tiles_.find(pos);
            return tile != tiles_.end() && tile->second.is_stale;
          }));
  }
  const double bytes_a_second =
      std::max(renewal_bytes_a_second / static_cast<double>(watchers_.size() + 1),
               least_renewal_bytes_a_second);
  for (Watcher* watcher : watchers_) {
    double& spare = watcher->spare_bytes_;
    spare = std::min(spare + bytes_a_second * wire::ticks_a_message * tick_seconds, bytes_a_second);
    for (std::deque<TilePos>& owed = watcher->owed_tiles_;
         spare > 0 && !owed.empty() && watcher->link_.unsent_bytes() < most_backlog_bytes;
         owed.pop_front()) {
      spare -= static_cast<double>(send_tile(*watcher, owed.front()));
    }
  }
}

}  // namespace terrapin::game
