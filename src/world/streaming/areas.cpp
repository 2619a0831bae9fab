#include "world/streaming/areas.hpp"

#include <fmt/format.h>

#include <numeric>
#include "terrapin/voxel/volume.hpp"

namespace terrapin::streaming {
namespace {

// A column is kept until its area is this far past it, so that pacing over a border loads nothing
// twice.
constexpr int slack_cells = 6;

Box chunks_of(const Box& cells) {
  const ChunkPos low = chunk_of(cells.min);
  const ChunkPos high = chunk_of(cells.max);
  return cells.empty() ? Box() : Box{{low.x, low.y, low.z}, {high.x, high.y, high.z}};
}

// The columns under some chunks, and `margin` more all round.
Box columns_under(const Box& chunks, int margin) {
  const Box wider = chunks.grown(margin);
  return chunks.empty() ? Box() : Box{{wider.min.x, 0, wider.min.z}, {wider.max.x, 0, wider.max.z}};
}

// An update takes up or lets go of an area all at once, which this keeps to some tens of
// milliseconds.
Result<> check_area_size(const Box& cells) {
  constexpr std::int64_t most_columns = 4096;
  const BlockPos size = size_of(chunks_of(cells));
  if (const std::int64_t count = std::int64_t{size.x} * size.z; count > most_columns) {
    return fail(
        ErrorKind::too_large,
        fmt::format(
            "the area from {} to {} covers {} columns of chunks; the limit is {}, a square of 2 km",
            to_string(cells.min), to_string(cells.max), count, most_columns));
  }
  return {};
}

// Light needs the blocks one column further out, and a mesh needs that column's light.
int margin_for(Readiness readiness) {
  return static_cast<int>(readiness) - static_cast<int>(Readiness::blocks);
}

}  // namespace

Result<AreaId> Areas::hold(const HeldArea& area) {
  const Box inside = area.box & world_.extent.limits();
  return check_area_size(inside).map([&] {
    const AreaId id = ++last_id_;
    note(id, held_[id] = {{inside, area.readiness, area.simulated}});
    return id;
  });
}

Result<> Areas::move(AreaId id, const Box& box) {
  const auto found = held_.find(id);
  if (found == held_.end() || found->second.is_released) {
    return fail(ErrorKind::not_found, fmt::format("area {} is not held", id));
  }
  const Box inside = box & world_.extent.limits();
  return check_area_size(inside).map([&] {
    Held& held = found->second;
    held.area.box = inside;
    if (placement_of(held) != held.placed) {
      note(id, held);
    }
  });
}

void Areas::release(AreaId id) {
  if (const auto found = held_.find(id); found != held_.end()) {
    found->second.area.box = {};
    found->second.is_released = true;
    note(id, found->second);
  }
}

const HeldArea* Areas::find(AreaId id) const {
  const auto found = held_.find(id);
  return found != held_.end() && !found->second.is_released ? &found->second.area : nullptr;
}

std::span<const Box> Areas::simulated_boxes() {
  simulated_.clear();
  for (const auto& [id, held] : held_) {
    if (held.area.simulated && !held.area.box.empty()) {
      simulated_.push_back(held.area.box);
    }
  }
  return simulated_;
}

void Areas::note(AreaId id, Held& held) {
  if (!std::exchange(held.is_noted, true)) {
    noted_.push_back(id);
  }
}

Areas::Placement Areas::placement_of(const Held& held) {
  const int margin = margin_for(held.area.readiness);
  const Box wanted = chunks_of(held.area.box);
  const Box left_behind =
      held.placed.kept & columns_under(chunks_of(held.area.box.grown(slack_cells)), margin);
  return {wanted, wanted.empty() ? Box() : columns_under(wanted, margin) | left_behind};
}

std::optional<Want> Areas::want_of(const Placement& placement, Readiness readiness,
                                   BlockPos column) const {
  if (!placement.kept.contains(column)) {
    return std::nullopt;
  }
  const Extent& extent = world_.extent;
  const LayerMask layers = extent.layers(extent.layer_of({0, placement.wanted.min.y, 0}),
                                         extent.layer_of({0, placement.wanted.max.y, 0}));
  const bool is_inside = columns_under(placement.wanted, 0).contains(column);
  Want want;
  if (readiness == Readiness::meshed && columns_under(placement.wanted, 1).contains(column)) {
    want.light = extent.grown(layers);
    want.mesh = is_inside ? layers : 0;
  } else if (readiness == Readiness::lit && is_inside) {
    want.light = layers;
  }
  if (want.light != 0 || is_inside) {
    want.floor = std::countr_zero(layers | extent.grown(want.light));
  }
  return want;
}

void Areas::change_want(ColumnPos pos, std::optional<Want> before, std::optional<Want> after,
                        int rank) {
  Column* column = world_.obtain(pos);
  if (column == nullptr) {
    return;
  }
  std::vector<Want>& wants = column->wants;
  if (before) {
    const auto own = std::ranges::find(wants, *before);
    TERRAPIN_ASSERT(own != wants.end(), "a column was unloaded while an area held it");
    wants.erase(own);
  }
  if (after) {
    wants.push_back(*after);
  }
  column->wanted = std::accumulate(wants.begin(), wants.end(), Want(), std::bit_or());
  if (after && *after != Want()) {
    world_.queue(*column, rank);
  }
  if (wants.empty() || (before && before->mesh != 0 && column->wanted.mesh == 0)) {
    let_go_.push_back({pos, column->incarnation});
  }
}

void Areas::place(Held& held) {
  const Placement before = std::exchange(held.placed, placement_of(held));
  const Placement& after = held.placed;
  const BlockPos middle{std::midpoint(after.wanted.min.x, after.wanted.max.x), 0,
                        std::midpoint(after.wanted.min.z, after.wanted.max.z)};
  const auto update = [&](BlockPos column) {
    const std::optional<Want> old = want_of(before, held.area.readiness, column);
    const std::optional<Want> now = want_of(after, held.area.readiness, column);
    if (old != now) {
      // By rings, so that a large area does not keep the small ones waiting.
      const int rank = std::max(std::abs(column.x - middle.x), std::abs(column.z - middle.z));
      change_want({column.x, column.z}, old, now, rank);
    }
  };
  for_each_cell(after.kept, update);
  for_each_cell(before.kept, [&](BlockPos column) {
    if (!after.kept.contains(column)) {
      update(column);
    }
  });
}

void Areas::place() {
  for (const AreaId id : noted_) {
    Held& held = held_.at(id);
    held.is_noted = false;
    place(held);
    if (held.is_released) {
      held_.erase(id);
    }
  }
  noted_.clear();
}

void Areas::trim() {
  for (const Stamp& stamp : let_go_) {
    if (Column* column = world_.find(stamp)) {
      world_.trim(*column);
    }
  }
  let_go_.clear();
}

bool Areas::ensure(Column& column) {
  const Want& want = column.wanted;
  return pipeline_.ensure_blocks(column, want.floor, Urgency::normal) &&
         pipeline_.ensure_light(column, want.light, Urgency::normal) &&
         pipeline_.ensure_mesh(column, want.mesh, Urgency::normal);
}

int Areas::schedule(int most_jobs_out) {
  std::pmr::multimap<int, Stamp>& unready = world_.unready;
  for (auto entry = unready.begin(); entry != unready.end() && queue_.out() < most_jobs_out;) {
    Column* column = world_.find(entry->second);
    if (column == nullptr || column->queued_rank != entry->first) {
      entry = unready.erase(entry);  // it has gone, or was entered again further up
    } else if (ensure(*column)) {
      column->queued_rank = Column::not_queued;
      entry = unready.erase(entry);
    } else {
      ++entry;
    }
  }
  return static_cast<int>(unready.size());
}

}  // namespace terrapin::streaming
