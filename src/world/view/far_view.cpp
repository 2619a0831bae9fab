#include "world/view/far_view.hpp"

#include <limits>

#include "mesh/smooth_mesh.hpp"

namespace terrapin::streaming {
namespace {

// Tiles are kept a little beyond their use, for a viewer who turns back.
constexpr double keep_slack = 1.1;
// An edit makes stale every tile over it, but those that are far from being drawn can wait.
constexpr double refresh_from = 0.85;
// From this level they are not even made until then, since the eye takes long to get so far.
constexpr int first_level_put_off = 4;
// The rough cover splits a tile only within this many of its cells' widths.
constexpr double cover_widths = 12;
// Smooth land is gentle if its roughness looks smaller than this share of the widest cell allowed.
constexpr double gentle_cells = 0.2;

int index_in_parent(TilePos pos) {
  return (pos.x & 1) | (pos.z & 1) << 1;
}

Box cells_of(TilePos ground, int low_y, int high_y, int overhang = 0) {
  const int last = ground.metres() - 1 + overhang;
  return {ground.origin() + BlockPos{-overhang, low_y, -overhang},
          ground.origin() + BlockPos{last, high_y, last}};
}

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
    const TilePos child = pos.child(i ^ nearest);
    if (const double distance = detail_.distance(child);
        distance < detail_.view_metres() && (!sees_edge_ || in_world(child))) {
      visit(child, distance);
    }
  }
}

bool FarView::in_view(TilePos pos) const {
  return detail_.distance(pos) < detail_.view_metres() && in_world(pos);
}

bool FarView::in_world(TilePos pos) const {
  const Box& limits = world_.extent.limits();
  const BlockPos low = pos.origin() + BlockPos{0, limits.min.y, 0};
  return !(Box{low, low + BlockPos{pos.metres() - 1, 0, pos.metres() - 1}} & limits).empty();
}

void FarView::aim(const Detail& detail) {
  const bool resized = !detail.same_ranges(detail_);
  // Midway across a column, so as not to share a frame with the trimming of those.
  const BlockPos half{chunk_size / 2, 0, chunk_size / 2};
  trim_due_ |= resized || column_of(detail.eye() + half) != column_of(detail_.eye() + half);
  detail_ = detail;
  const int reach_metres = static_cast<int>(detail.view_metres()) + 1;
  const Box& limits = world_.extent.limits();
  const BlockPos eye{detail.eye().x, limits.min.y, detail.eye().z};
  sees_edge_ = !limits.contains(Box{eye - BlockPos{reach_metres, 0, reach_metres},
                                    eye + BlockPos{reach_metres, 0, reach_metres}});
  if (resized) {
    std::size_t most = 0;
    for (int level = 1; level <= detail.root_level(); ++level) {
      const double reach =
          level == detail.root_level() ? detail.view_metres() : detail.split_metres(level + 1);
      const double across = 2 * keep_slack * reach / (chunk_size << level) + 4;
      most += static_cast<std::size_t>(across * across);
    }
    tiles_.reserve(most);
    chosen_.reserve(4 * most);
  }
}

void FarView::trim() {
  const int root_level = detail_.root_level();
  tiles_.evict_if([&](TilePos pos) {
    const double reach = pos.level < root_level
                             ? std::min(detail_.split_metres(pos.level + 1), detail_.view_metres())
                             : detail_.view_metres();
    return pos.level > root_level || detail_.distance(pos) >= keep_slack * reach;
  });
  trim_due_ = false;
}

int FarView::schedule(FarTile& tile, double most_widths) {
  const TilePos pos = tile.pos;
  const double split = detail_.split_metres(pos.level);
  const BlockPos middle = pos.child(3).origin();
  const TilePos furthest =
      pos.child((detail_.eye().x < middle.x ? 1 : 0) | (detail_.eye().z < middle.z ? 2 : 0));
  const bool is_inside = detail_.distance(furthest) < refresh_from * split;
  const bool is_cover = most_widths == cover_widths;
  const bool can_wait =
      tile.built() ? tile.progress.current() != 0 || split >= detail_.view_metres() || is_inside
                   : is_inside && !is_cover && pos.level >= first_level_put_off;
  int pending = can_wait || tiles_.ensure(tile) ? 0 : 1;
  const double reach = std::min(split, most_widths * pos.cell_metres());
  if (pos.level > 1 && detail_.distance(pos) < reach) {
    for_each_child(pos, [&](TilePos ground, double distance) {
      if (distance < reach) {
        FarTile*& child = tile.children[index_in_parent(ground)];
        child = child != nullptr ? child : &tiles_.obtain(ground);
        pending += schedule(*child, most_widths);
      }
    });
  }
  return pending;
}

int FarView::schedule_cover() {
  if (trim_due_) {
    trim();
  }
  int pending = 0;
  for_each_root([&](TilePos root) { pending += schedule(tiles_.obtain(root), cover_widths); });
  return pending;
}

int FarView::schedule_all() {
  int pending = 0;
  for_each_root([&](TilePos root) { pending += schedule(tiles_.obtain(root), max_coordinate); });
  return pending;
}

bool FarView::is_detailed(ColumnPos pos) const {
  const Column* column = world_.find(pos);
  return column != nullptr && column->drawn_in == choice_;
}

// Chunks have no walls to close a crack with, so none may stand behind a far tile.
bool FarView::choose_column(ColumnPos pos) {
  Column* column = world_.find(pos);
  if (column == nullptr || !column->resident() ||
      (world_.extent.layers(column->surface_floor) & ~column->mesh.built) != 0) {
    return false;
  }
  const ColumnPos eye = column_of(detail_.eye());
  for (const ColumnPos before : {ColumnPos{pos.x + std::clamp(eye.x - pos.x, -1, 1), pos.z},
                                 ColumnPos{pos.x, pos.z + std::clamp(eye.z - pos.z, -1, 1)}}) {
    if (before != pos && in_view({0, before.x, before.z}) && !is_detailed(before)) {
      return false;
    }
  }
  column->drawn_in = choice_;
  return true;
}

// By itself, or by its children.
bool FarView::can_draw_all(const FarTile& tile) const {
  if (tile.built() || tile.pos.level < first_level_put_off) {
    return tile.built();
  }
  bool all = true;
  for_each_child(tile.pos, [&](TilePos ground, double distance) {
    const FarTile* child = tile.children[index_in_parent(ground)];
    all = all && distance < detail_.split_metres(tile.pos.level) && child != nullptr &&
          can_draw_all(*child);
  });
  return all;
}

void FarView::choose(FarTile& tile) {
  for_each_child(tile.pos, [&](TilePos ground, double distance) {
    const bool wants_finer = distance < detail_.split_metres(tile.pos.level);
    if (wants_finer && ground.level == 0 && choose_column({ground.x, ground.z})) {
      return;
    }
    FarTile*& child = tile.children[index_in_parent(ground)];
    child = child == nullptr && wants_finer && ground.level > 0 ? tiles_.find(ground) : child;
    if (wants_finer && child != nullptr && (can_draw_all(*child) || !tile.built())) {
      choose(*child);
    } else if (tile.built()) {
      tile.drawn_in[index_in_parent(ground)] = choice_;
      chosen_.push_back({&tile, ground});
    }
  });
}

std::uint64_t FarView::choose() {
  choice_ = ++world_.choices;
  chosen_.clear();
  for_each_root([&](TilePos root) {
    if (FarTile* tile = tiles_.find(root)) {
      choose(*tile);
    }
  });
  return choice_;
}

// The quarter that is drawn over exactly that ground, if one is.
const FarQuarter* FarView::drawn_over(TilePos ground, const FarTile& guess) {
  const FarTile* tile = ground.parent() == guess.pos ? &guess : tiles_.find(ground.parent());
  const int index = index_in_parent(ground);
  return tile != nullptr && tile->drawn_in[index] == choice_ ? &tile->quarters[index] : nullptr;
}

// How far down a piece's side can be seen, where finer land is drawn next to it.
int FarView::lowest_seen_beside(const Piece& piece, Face side, int lowest_exit_y) {
  const int floor_y = world_.extent.limits().min.y;
  const TilePos other = piece.ground.beside(side);
  if (other.level == 0) {
    return is_detailed({other.x, other.z}) ? lowest_exit_y : floor_y;
  }
  int lowest = std::numeric_limits<int>::max();
  for (int index = 0; index < 4; ++index) {
    if (other.child(index).beside(opposite(side)).parent() == piece.ground) {
      const FarQuarter* finer = drawn_over(other.child(index), *piece.tile);
      lowest = std::min(lowest, finer != nullptr ? finer->low_y : floor_y);
    }
  }
  return lowest;
}

// Whether smooth land of the next finer level is drawn all along a side.
bool FarView::meets_finer_surface(const Piece& piece, Face side) {
  const TilePos other = piece.ground.beside(side);
  bool all = other.level > 0;
  for (int index = 0; all && index < 4; ++index) {
    if (other.child(index).beside(opposite(side)).parent() == piece.ground) {
      const FarQuarter* finer = drawn_over(other.child(index), *piece.tile);
      all = finer != nullptr && finer->is_smooth;
    }
  }
  return all;
}

void FarView::add_walls(const DrawItems& items, const Piece& piece, const DrawItem& item,
                        int lowest_exit_y) {
  const FarQuarter& quarter = piece.tile->quarters[index_in_parent(piece.ground)];
  const Box cells = cells_of(piece.ground, item.origin.y, quarter.high_y);
  const std::uint8_t seen = items.sides_seen(cells);
  std::uint8_t hems = 0;
  std::uint8_t walls = 0;
  std::uint8_t footings = 0;
  for (const Face side : side_faces) {
    if ((seen & facing_bit(side)) == 0) {
      continue;
    }
    const FarQuarter* beside = drawn_over(piece.ground.beside(side), *piece.tile);
    if (beside == nullptr && quarter.is_smooth && meets_finer_surface(piece, side)) {
      hems |= facing_bit(side);
    } else if (beside == nullptr || beside->is_smooth != quarter.is_smooth) {
      walls |= facing_bit(side);
      if (lowest_seen_beside(piece, side, lowest_exit_y) <= quarter.footing_y) {
        footings |= facing_bit(side);
      }
    }
  }
  items.add_sides(item, hems, quarter.hems);
  items.add_sides(item, walls, quarter.walls);
  items.add_sides(item, footings, quarter.footings);
}

void FarView::add_to(const DrawItems& items, std::optional<int> lowest_exit_y) {
  const int floor_y = world_.extent.limits().min.y;
  Skyline skyline;
  for (const Piece& piece : chosen_) {
    const FarTile& tile = *piece.tile;
    const FarQuarter& quarter = tile.quarters[index_in_parent(piece.ground)];
    if (tile.mesh.quads == 0) {
      continue;
    }
    const auto [low_y, high_y, overhang] = tile.bounds[index_in_parent(piece.ground)];
    const Box cells = cells_of(piece.ground, low_y, high_y, overhang);
    const BlockPos origin = tile.pos.origin() + BlockPos{0, floor_y, 0};
    const auto level = static_cast<std::uint8_t>(tile.pos.level);
    items.add_caster({tile.mesh.handle, &quarter.land, origin, level, cells});
    if (lowest_exit_y && items.is_in_frustum(cells_of(piece.ground, floor_y, high_y, overhang)) &&
        items.clears(skyline, quarter.silhouette, piece.ground)) {
      const bool is_gentle =
          quarter.roughness * detail_.widths_away() < gentle_cells * detail_.distance(piece.ground);
      const auto facings =
          static_cast<std::uint8_t>(all_facings | (is_gentle ? smooth::gentle_bit : 0));
      const DrawItem item{tile.mesh.handle, origin, level, facings, quarter.land};
      items.add(item, cells);
      add_walls(items, piece, item, *lowest_exit_y);
    }
  }
}

}  // namespace terrapin::streaming
