#include "world/far_view.hpp"

#include <limits>

namespace terrapin::streaming {
namespace {

// Tiles are kept a little beyond their use, for a viewer who turns back.
constexpr double keep_slack = 1.1;
// An edit makes stale every tile over it, but those that are far from being drawn can wait.
constexpr double refresh_from = 0.7;
// The rough cover splits a tile only within this many of its cells' widths.
constexpr double cover_widths = 12;

// Visits first..last, beginning with the nearest to `middle` and working outward.
template <class Visit>
void outward(int first, int last, int middle, Visit visit) {
  for (int step = 0; step <= std::max(middle - first, last - middle); ++step) {
    if (middle + step <= last) {
      visit(middle + step);
    }
    if (step > 0 && middle - step >= first) {
      visit(middle - step);
    }
  }
}

}  // namespace

// In these two orders, nothing comes before a tile that lies between it and the eye.
template <class Visit>
void FarView::for_each_root(Visit visit) const {
  const int level = detail_.root_level();
  const Box reach =
      Box{detail_.eye(), detail_.eye()}.grown(static_cast<int>(detail_.view_metres()));
  const TilePos low = TilePos::holding(reach.min, level);
  const TilePos high = TilePos::holding(reach.max, level);
  const TilePos middle = TilePos::holding(detail_.eye(), level);
  outward(low.z, high.z, middle.z, [&](int z) {
    outward(low.x, high.x, middle.x, [&](int x) {
      if (in_view({level, x, z})) {
        visit(TilePos{level, x, z});
      }
    });
  });
}

template <class Visit>
void FarView::for_each_child(TilePos pos, Visit visit) const {
  const BlockPos middle = pos.child(3).origin();
  const int nearest = (detail_.eye().x >= middle.x ? 1 : 0) | (detail_.eye().z >= middle.z ? 2 : 0);
  for (int i = 0; i < 4; ++i) {
    if (const TilePos child = pos.child(i ^ nearest); in_view(child)) {
      visit(child);
    }
  }
}

bool FarView::in_view(TilePos pos) const {
  const Box& limits = world_.extent.limits();
  const BlockPos low = pos.origin() + BlockPos{0, limits.min.y, 0};
  const bool in_world =
      !(Box{low, low + BlockPos{pos.metres() - 1, 0, pos.metres() - 1}} & limits).empty();
  return in_world && (pos.level == 0 || detail_.distance(pos) < detail_.view_metres());
}

void FarView::aim(const Detail& detail) {
  const bool resized = !detail.same_ranges(detail_);
  trim_due_ |= resized || column_of(detail.eye()) != column_of(detail_.eye());
  detail_ = detail;
  if (resized) {
    std::size_t most = 0;
    for (int level = 1; level <= detail.root_level(); ++level) {
      const double reach =
          level == detail.root_level() ? detail.view_metres() : detail.split_metres(level + 1);
      const double across = 2 * keep_slack * reach / (chunk_size << level) + 6;
      most += static_cast<std::size_t>(across * across);
    }
    tiles_.reserve(most);
    chosen_.reserve(most);
  }
}

void FarView::trim() {
  const int root_level = detail_.root_level();
  tiles_.evict_if([&](TilePos pos) {
    const bool parent_merges =
        pos.level < root_level &&
        detail_.distance(pos.parent()) >= keep_slack * detail_.split_metres(pos.level + 1);
    return parent_merges || pos.level > root_level ||
           detail_.distance(pos) >= keep_slack * detail_.view_metres();
  });
  trim_due_ = false;
}

int FarView::schedule(TilePos pos, double most_widths) {
  FarTile& tile = tiles_.obtain(pos);
  const double distance = detail_.distance(pos);
  const double split = detail_.split_metres(pos.level);
  int pending = (tile.built() && distance < refresh_from * split) || tiles_.ensure(tile) ? 0 : 1;
  if (pos.level > 1 && distance < std::min(split, most_widths * pos.cell_metres())) {
    for_each_child(pos, [&](TilePos child) { pending += schedule(child, most_widths); });
  }
  return pending;
}

int FarView::schedule_cover() {
  if (trim_due_) {
    trim();
  }
  int pending = 0;
  for_each_root([&](TilePos root) { pending += schedule(root, cover_widths); });
  return pending;
}

int FarView::schedule_all() {
  int pending = 0;
  for_each_root([&](TilePos root) { pending += schedule(root, max_coordinate); });
  return pending;
}

bool FarView::can_draw(TilePos pos) {
  if (pos.level > 0) {
    const FarTile* tile = tiles_.find(pos);
    return tile != nullptr && tile->built();
  }
  const Column* column = world_.find(ColumnPos{pos.x, pos.z});
  return column != nullptr && column->resident() &&
         (world_.extent.layers(column->surface_floor) & ~column->mesh.built) == 0;
}

// Chunks have no walls to close a crack with, so none may stand behind a far tile.
bool FarView::can_draw_columns(TilePos pos) {
  const TilePos eye = TilePos::holding(detail_.eye(), 1);
  const auto is_detailed = [&](int axis, int offset) {
    const TilePos before = pos.beside(face_along(axis, offset < 0));
    const FarTile* tile = tiles_.find(before);
    return offset == 0 || !in_view(before) || (tile != nullptr && tile->detailed_in == choice_);
  };
  return is_detailed(0, pos.x - eye.x) && is_detailed(2, pos.z - eye.z);
}

void FarView::choose(TilePos pos) {
  FarTile* tile = tiles_.find(pos);
  if (tile == nullptr) {
    return;
  }
  bool splits = detail_.splits(pos) && (pos.level > 1 || can_draw_columns(pos));
  if (splits && (tile->built() || pos.level == 1)) {
    for_each_child(pos, [&](TilePos child) { splits = splits && can_draw(child); });
  }

  if (splits && pos.level > 1) {
    for_each_child(pos, [&](TilePos child) { choose(child); });
  } else if (splits) {
    tile->detailed_in = choice_;
    for_each_child(pos, [&](TilePos child) {
      world_.find(ColumnPos{child.x, child.z})->drawn_in = choice_;
    });
  } else if (tile->built()) {
    tile->drawn_in = choice_;
    chosen_.push_back(tile);
  }
}

std::uint64_t FarView::choose() {
  ++choice_;
  chosen_.clear();
  for_each_root([&](TilePos root) { choose(root); });
  return choice_;
}

// How far down a tile's side can be seen, where finer land is drawn next to it.
int FarView::lowest_seen_beside(TilePos pos, Face side, int lowest_exit_y) {
  const int floor_y = world_.extent.limits().min.y;
  const TilePos other = pos.beside(side);
  if (pos.level == 1) {
    const FarTile* tile = tiles_.find(other);
    return tile != nullptr && tile->detailed_in == choice_ ? lowest_exit_y : floor_y;
  }
  int lowest = std::numeric_limits<int>::max();
  for (int index = 0; index < 4; ++index) {
    if (other.child(index).beside(opposite(side)).parent() == pos) {
      const FarTile* tile = tiles_.find(other.child(index));
      lowest =
          std::min(lowest, tile != nullptr && tile->drawn_in == choice_ ? tile->low_y : floor_y);
    }
  }
  return lowest;
}

void FarView::add_to(const DrawItems& items, std::optional<int> lowest_exit_y) {
  const int floor_y = world_.extent.limits().min.y;
  for (const FarTile* tile : chosen_) {
    if (tile->mesh.quads == 0) {
      continue;
    }
    const TilePos pos = tile->pos;
    const BlockPos origin = pos.origin() + BlockPos{0, floor_y, 0};
    const BlockPos far_corner =
        pos.origin() + BlockPos{pos.metres() - 1, tile->high_y, pos.metres() - 1};
    const DrawItem item{tile->mesh.handle, origin, static_cast<std::uint8_t>(pos.level),
                        all_facings, tile->land};
    const Box cells{pos.origin() + BlockPos{0, tile->low_y, 0}, far_corner};
    items.add_caster(item, cells);
    if (!lowest_exit_y) {
      continue;
    }
    items.add(item, cells);

    DrawItem walls{item.mesh, origin, item.level, 0, tile->walls};
    DrawItem footings{item.mesh, origin, item.level, 0, tile->footings};
    for (const Face side : side_faces) {
      if (const FarTile* other = tiles_.find(pos.beside(side));
          other == nullptr || other->drawn_in != choice_) {
        walls.facings |= facing_bit(side);
        if (lowest_seen_beside(pos, side, *lowest_exit_y) <= tile->footing_y) {
          footings.facings |= facing_bit(side);
        }
      }
    }
    items.add_walls(walls, {origin, far_corner});
    items.add_walls(footings, {origin, far_corner});
  }
}

}  // namespace terrapin::streaming
