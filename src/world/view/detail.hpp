// Which level of detail each piece of ground gets.
#pragma once

#include <algorithm>
#include <cmath>

#include "terrapin/voxel/tile.hpp"
#include "terrapin/world/world.hpp"

namespace terrapin::streaming {

class Detail {
 public:
  Detail() = default;
  /// Each of `cuts` gives up a quarter: of far detail while there is any to give, then of near.
  Detail(const Viewer& viewer, int cuts);

  BlockPos eye() const { return eye_; }
  double view_metres() const { return view_metres_; }
  double full_metres() const { return full_metres_; }
  /// A cell is small enough on screen from this many of its widths away.
  double widths_away() const { return widths_away_; }
  bool is_least() const;

  /// On the map, from the eye's cell to the tile's nearest. Left to itself, g++ calls it, which
  /// costs a frame a twentieth of its time.
  [[gnu::always_inline]] double distance(TilePos tile) const {
    const BlockPos low = tile.origin();
    const auto gap = [&](double first, double at) {
      return std::max({first - at, at - (first + tile.metres() - 1), 0.0});
    };
    const double x = gap(low.x, eye_.x);
    const double z = gap(low.z, eye_.z);
    return std::sqrt(x * x + z * z);
  }
  /// Nearer than this, each quarter of a tile gives way to the child that lies there.
  double split_metres(int level) const {
    return level == 1 ? full_metres_ : std::max(full_metres_, widths_away_ * (1 << level));
  }

  /// The coarsest that the view has any use for.
  int root_level() const;

  /// Whether a column is at full detail, or within `slack_metres` of being so.
  bool is_near(ColumnPos column, double slack_metres = 0) const {
    return distance(TilePos{0, column.x, column.z}) < full_metres_ + slack_metres;
  }

  /// How many columns away from the eye's such a one can be.
  int reach_columns(double slack_metres = 0) const {
    return static_cast<int>((full_metres_ + slack_metres) / chunk_size) + 3;
  }

  bool same_ranges(const Detail& other) const {
    return view_metres_ == other.view_metres_ && full_metres_ == other.full_metres_ &&
           widths_away_ == other.widths_away_;
  }

 private:
  BlockPos eye_;
  double view_metres_ = 0;
  double full_metres_ = 0;
  double widths_away_ = 0;
};

}  // namespace terrapin::streaming
