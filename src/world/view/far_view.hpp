// The tree of tiles around the viewer, whose leaves are the columns at full detail. Each quarter of
// a tile is drawn unless the child that lies there can be, so each piece of ground is drawn exactly
// once, and no finer than it needs to be.
#pragma once

#include <vector>

#include "world/view/detail.hpp"
#include "world/view/draw_items.hpp"
#include "world/view/far_tiles.hpp"

namespace terrapin::streaming {

class FarView {
 public:
  FarView(Residency& world, TaskQueue& queue) : world_(world), tiles_(world, queue) {}

  void aim(const Detail& detail);
  void note_edit(const Box& changed) { tiles_.invalidate(changed); }
  void note_summary(TilePos tile) { tiles_.invalidate_around(tile); }
  void trim();
  void clear() {
    tiles_.evict_if([](TilePos) { return true; });
  }

  /// Start jobs for a rough cover of the whole view, or for all of its tiles, nearest first. They
  /// return how many of those lack a current mesh.
  int schedule_cover();
  int schedule_all();

  /// Decides what draws each piece of ground, and marks the columns that draw their own. Returns
  /// the mark.
  std::uint64_t choose();
  int chosen_count() const { return static_cast<int>(chosen_.size()); }
  /// Sight leaves full detail no lower than `lowest_exit_y`. If it never does, tiles only cast
  /// shadows.
  void add_to(const DrawItems& items, std::optional<int> lowest_exit_y);

 private:
  // A quarter of a tile, named for the child whose ground it is.
  struct Piece {
    const FarTile* tile;
    TilePos ground;
  };

  template <class Visit>
  void for_each_root(Visit visit) const;
  template <class Visit>
  void for_each_child(TilePos pos, Visit visit) const;
  bool in_view(TilePos pos) const;
  bool in_world(TilePos pos) const;
  int schedule(FarTile& tile, double most_widths);
  bool is_detailed(ColumnPos pos) const;
  bool choose_column(ColumnPos pos);
  bool can_draw_all(const FarTile& tile) const;
  void choose(FarTile& tile);
  const FarQuarter* drawn_over(TilePos ground, const FarTile& guess);
  int lowest_seen_beside(const Piece& piece, Face side, int lowest_exit_y);
  bool meets_finer_surface(const Piece& piece, Face side);
  void add_walls(const DrawItems& items, const Piece& piece, const DrawItem& item,
                 int lowest_exit_y);

  Residency& world_;
  FarTiles tiles_;
  Detail detail_;
  bool trim_due_ = false;
  bool sees_edge_ = true;  // of the world, perhaps
  std::uint64_t choice_ = 0;
  std::vector<Piece> chosen_;  // nearest first
};

}  // namespace terrapin::streaming
