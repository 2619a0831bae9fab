// The heights of the ground around a brush, and what a stroke makes of them.
#pragma once

#include "rules/building/brushes.hpp"

namespace terrapin::game {

class Relief {
 public:
  /// How far beyond its radius a stroke reads.
  static constexpr int margin_cells = 4;

  Relief(const GameContent& content, const BlockQuery& world, const Stroke& stroke);

  /// These take any cell of a column within the stroke's reach.
  /// Of its top cell; nothing if there is no ground within reach, or it is part of a building.
  std::optional<int> height(BlockPos column) const { return heights_[index(column)]; }
  /// Of a column that has ground, after the stroke.
  int new_height(BlockPos column) const;
  /// 0 in the middle of the brush, and 1 at its rim.
  double distance(BlockPos column) const;

 private:
  std::size_t index(BlockPos column) const {
    return column.x - box_.min.x + static_cast<std::size_t>(side_) * (column.z - box_.min.z);
  }
  bool is_thin(BlockPos column) const;
  void leave_out_buildings(const GameContent& content, BlockCursor& cursor);
  double mean_around(BlockPos column, int cells) const;

  const Stroke& stroke_;
  Box box_;
  int side_;
  std::vector<std::optional<int>> heights_;
  std::uint64_t seed_ = 0;  // differs from one stroke to the next, as the ground does
};

}  // namespace terrapin::game
