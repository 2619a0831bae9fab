// Brushes shape the ground as a field of heights, and then lay its turf and soil anew. What is
// built on it stays, with the ground beneath.
#pragma once

#include "rules/building/mix.hpp"
#include "terrapin/voxel/volume.hpp"

namespace terrapin::game {

inline constexpr int most_brush_radius = 64;

enum class Brush : std::uint8_t { raise, lower, smooth, flatten, paint, scatter };
inline constexpr std::array<std::string_view, 6> brush_names{"raise",   "lower", "smooth",
                                                             "flatten", "paint", "scatter"};

constexpr bool changes_heights(Brush brush) {
  return brush != Brush::paint && brush != Brush::scatter;
}

struct Stroke {
  /// All the cells that it may read or change.
  Box reach() const;

  Brush brush = Brush::raise;
  BlockPos middle;  ///< On or near the ground. `flatten` levels it to this height.
  double radius = 1;
  std::optional<Mix> mix;  ///< For the ground's top, or the plants.
  bool goes_on = false;    ///< The button is still held, so it raises and lowers more gently.
};

/// The cells to write, with their lowest corner. Its reach must be loaded.
std::pair<BlockPos, Volume> plan_stroke(const GameContent& content, const BlockQuery& world,
                                        const Stroke& stroke);

}  // namespace terrapin::game
