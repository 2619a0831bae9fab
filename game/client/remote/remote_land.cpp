#include "client/remote/remote_land.hpp"

#include <fmt/format.h>
#include "protocol/wire/codec.hpp"
#include "terrapin/store/edit_codec.hpp"

namespace terrapin::game {
namespace {

constexpr int held_around_player_cells = 32;
// So that a region's edits are here before its land shows.
constexpr int prefetch_cells = 64;
// It must fit in a guest's message.
constexpr std::size_t most_tiles_a_message = 2048;

Box regions_under(const Box& cells) {
  const TilePos low = TilePos::holding(cells.min, wire::region_level);
  const TilePos high = TilePos::holding(cells.max, wire::region_level);
  return cells.empty() ? Box() : Box{{low.x, 0, low.z}, {high.x, 0, high.z}};
}

TilePos region_at(BlockPos place) {
  return {wire::region_level, place.x, place.z};
}

// In its own widths. The tiles of a view are those for which this is least.
double remoteness(TilePos tile, const glm::dvec3& eye) {
  return std::hypot(tile.x + 0.5 - eye.x / tile.metres(), tile.z + 0.5 - eye.z / tile.metres());
}

WorldConfig with_store(WorldConfig config, std::shared_ptr<EditStore> store) {
  config.store = std::move(store);
  config.processes = nullptr;
  return config;
}

void send_in_parts(wire::Link& link, const wire::Watch& watch) {
  for (const auto list : {&wire::Watch::dropped, &wire::Watch::added}) {
    for (std::span rest(watch.*list); !rest.empty();) {
      const std::span some = rest.first(std::min(rest.size(), most_tiles_a_message));
      wire::Watch part{watch.arrivals, watch.kind};
      (part.*list).assign(some.begin(), some.end());
      link.send(wire::encode(part));
      rest = rest.subspan(some.size());
    }
  }
}

}  // namespace

RemoteLand::RemoteLand(WorldConfig config) : world_(with_store(std::move(config), store_)) {}

void RemoteLand::follow_player(const Box& body) {
  const Box held = box_of(chunk_of(body.min)).grown(held_around_player_cells) & world_.limits();
  if (area_) {
    std::ignore = world_.move_area(*area_, held);
  } else if (const Result<AreaId> made = world_.hold_area({.box = held, .simulated = false})) {
    area_ = *made;
  }
  const Box regions = regions_under(held.grown(prefetch_cells) & world_.limits());
  must_choose_ |= std::exchange(around_player_, regions) != regions;
}

void RemoteLand::follow_viewer(const Viewer& viewer) {
  eye_ = viewer.camera.position;
  const BlockPos cell = cell_of({eye_.x, world_.limits().min.y, eye_.z});
  const double metres =
      std::min({viewer.full_detail_metres, viewer.view_metres, Viewer::most_full_detail_metres});
  const Box regions = regions_under(
      Box{cell, cell}.grown(static_cast<int>(metres) + prefetch_cells) & world_.limits());
  must_choose_ |= std::exchange(around_viewer_, regions) != regions;
}

Result<> RemoteLand::require(const Box& box) {
  const Box regions = regions_under(box & world_.limits());
  const BlockPos size = size_of(regions);
  if (std::int64_t{size.x} * size.z > std::int64_t{most_required_regions}) {
    return fail(ErrorKind::too_large,
                fmt::format("on a server, one load may cover {} squares of {} m",
                            most_required_regions, chunk_size << wire::region_level));
  }
  for_each_cell(regions, [&](BlockPos place) {
    std::erase(required_, region_at(place));
    required_.push_back(region_at(place));
    regions_.try_emplace(region_at(place));
  });
  for (; required_.size() > most_required_regions; required_.pop_front()) {
    must_choose_ = true;
  }
  return {};
}

// One is kept until it is a whole region out of reach, so that pacing over a border costs nothing.
void RemoteLand::choose_regions() {
  for (const Box& around : {around_player_, around_viewer_}) {
    for_each_cell(around, [&](BlockPos place) { regions_.try_emplace(region_at(place)); });
  }
  std::erase_if(regions_, [&](const auto& entry) {
    const TilePos pos = entry.first;
    const auto is_near = [&](const Box& around) {
      return !around.empty() && around.grown(1).contains(BlockPos{pos.x, 0, pos.z});
    };
    if (is_near(around_player_) || is_near(around_viewer_) ||
        std::ranges::count(required_, pos) > 0) {
      return false;
    }
    dropped_.push_back(pos);
    const Box cells = wire::box_of_tile(pos, world_.limits());
    std::ignore = encode_snapshot(world_.blocks(), RemoteStore(), cells)
                      .and_then([&](const std::string& none) { return world_.replicate(none); });
    return true;
  });
}

void RemoteLand::forget_far_tiles(wire::Watch& watch) {
  if (store_->count_tiles() < wire::most_tiles * 7 / 8) {
    return;
  }
  std::vector<TilePos> tiles = store_->list_tiles();
  std::ranges::sort(tiles, {}, [&](TilePos tile) { return remoteness(tile, eye_); });
  watch.dropped.assign(tiles.begin() + wire::most_tiles * 5 / 8, tiles.end());
  for (const TilePos tile : watch.dropped) {
    store_->forget(tile);
    world_.notice_summary(tile);
  }
}

void RemoteLand::send_watches(wire::Link& link, int arrivals) {
  if (std::exchange(must_choose_, false)) {
    choose_regions();
  }
  wire::Watch regions{arrivals, wire::Watch::Kind::regions, {}, std::exchange(dropped_, {})};
  for (auto& [pos, state] : regions_) {
    if (state == State::unasked) {
      state = State::asked;
      regions.added.push_back(pos);
    }
  }
  const BlockPos middle = (around_player_.min + around_player_.max);
  std::ranges::sort(regions.added, {}, [&](TilePos pos) {
    return std::hypot(2.0 * pos.x - middle.x, 2.0 * pos.z - middle.z);
  });
  send_in_parts(link, regions);

  wire::Watch tiles{arrivals, wire::Watch::Kind::tiles};
  forget_far_tiles(tiles);
  tiles.added = store_->take_wanted();
  send_in_parts(link, tiles);
}

void RemoteLand::start_over() {
  for (auto& [pos, state] : regions_) {
    state = State::unasked;
  }
  for (const TilePos tile : store_->list_tiles()) {
    const bool had_edits = !store_->summarize(tile)->empty();
    store_->forget(tile);
    std::ignore = store_->summarize(tile);  // so that it is wanted again
    if (had_edits) {
      world_.notice_summary(tile);
    }
  }
  ++summary_revision_;
}

void RemoteLand::distrust(BlockPos cell) {
  const auto found = regions_.find(TilePos::holding(cell, wire::region_level));
  if (found != regions_.end() && std::exchange(found->second, State::unasked) != State::unasked) {
    dropped_.push_back(found->first);
  }
}

bool RemoteLand::has_edits_of(const Box& box) const {
  bool has_all = true;
  for_each_cell(regions_under(box & world_.limits()), [&](BlockPos place) {
    const auto found = regions_.find(region_at(place));
    has_all = has_all && found != regions_.end() && found->second == State::here;
  });
  return has_all;
}

bool RemoteLand::lacks_any() const {
  return must_choose_ || store_->has_wanted() ||
         std::ranges::any_of(regions_,
                             [](const auto& entry) { return entry.second != State::here; });
}

// What was on its way when a region was dropped is of no use.
Result<> RemoteLand::take(const wire::RegionEdits& edits) {
  using Kind = wire::RegionEdits::Kind;
  const auto found = regions_.find(edits.region);
  if (found == regions_.end() || found->second == State::unasked) {
    return {};
  }
  if (edits.kind != Kind::changes) {
    found->second = edits.kind == Kind::snapshot ? State::here : State::asked;
  }
  return edits.kind == Kind::outdated
             ? Result<>()
             : check_edits(world_.blocks(), edits.bytes,
                           wire::box_of_tile(edits.region, world_.limits()),
                           wire::most_region_chunks)
                   .and_then([&] { return world_.replicate(edits.bytes); });
}

void RemoteLand::take(wire::TileSummary tile) {
  const Box limits = world_.limits();
  std::erase_if(tile.summary, [&](const EditRun& run) {
    return run.bottom < limits.min.y || run.top > limits.max.y;
  });
  if (store_->put_summary(tile.tile, std::move(tile.summary))) {
    world_.notice_summary(tile.tile);
    ++summary_revision_;
  }
}

}  // namespace terrapin::game
