#include "rules/building/relief.hpp"

#include <cmath>
#include <glm/common.hpp>
#include "terrapin/base/hash.hpp"

namespace terrapin::game {
namespace {

// A stroke's rise in its middle, for each cell of its radius.
constexpr double first_rise = 0.3;
constexpr double later_rise = 0.1;
// How far the rim may be drawn in, so that a hill is not round.
constexpr double rim_wander = 0.3;
constexpr double flat_share = 0.7;
constexpr double rounding_noise_cells = 3.5;
constexpr int most_room_height = 12;

// From 0 to 1, changing smoothly over so many cells.
double ground_noise(std::uint64_t seed, BlockPos column, double cells) {
  const glm::dvec3 place = corner_of(column) / cells;
  const BlockPos low = cell_of(place);
  const glm::dvec3 share = glm::smoothstep(0.0, 1.0, place - corner_of(low));
  const auto row = [&](int z) {
    return std::lerp(double{unit_float(hash(seed, low.x, z))},
                     double{unit_float(hash(seed, low.x + 1, z))}, share.x);
  };
  return std::lerp(row(low.z), row(low.z + 1), share.z);
}

// The top of the ground that a cell is in, or of the first that lies beneath it.
std::optional<int> find_ground(const GameContent& content, BlockCursor& cursor, BlockPos cell,
                               const Box& box) {
  const auto is_ground = [&](int y) -> bool {
    return content.is_ground[cursor.at({cell.x, y, cell.z}).block];
  };
  for (int y = cell.y; y < box.max.y && is_ground(y); ++y) {
    if (!is_ground(y + 1)) {
      return y;
    }
  }
  for (int y = cell.y; y > box.min.y && !is_ground(y); --y) {
    if (is_ground(y - 1)) {
      return y - 1;
    }
  }
  return std::nullopt;
}

// By what is built, and not by a tree.
bool is_roofed(const GameContent& content, BlockCursor& cursor, BlockPos top) {
  for (int rise = 2; rise <= most_room_height; ++rise) {
    const BlockId block = cursor.at(top + BlockPos{0, rise, 0}).block;
    if (const BlockTraits& traits = content.blocks->traits(block);
        traits.solid && traits.surface != Surface::cutout && !content.is_ground[block] &&
        content.blocks->value(block, "axis").empty()) {
      return true;
    }
  }
  return false;
}

}  // namespace

// In the open it looks down from above, and so passes over caves. Under a roof it stays in there.
Relief::Relief(const GameContent& content, const BlockQuery& world, const Stroke& stroke)
    : stroke_(stroke), box_(stroke.reach()), side_(size_of(box_).x) {
  BlockCursor cursor(world);
  const BlockPos above{stroke.middle.x, box_.max.y, stroke.middle.z};
  const std::optional<int> nearest = find_ground(content, cursor, stroke.middle, box_);
  const int start =
      find_ground(content, cursor, above, box_) == nearest ? above.y : stroke.middle.y;
  for_each_cell({{box_.min.x, start, box_.min.z}, {box_.max.x, start, box_.max.z}},
                [&](BlockPos cell) {
                  heights_.push_back(find_ground(content, cursor, cell, box_));
                  seed_ = mix(seed_ + static_cast<std::uint64_t>(heights_.back().value_or(0)));
                });
  leave_out_buildings(content, cursor);
}

// As a wall or a post is: most of what is around lies well below.
bool Relief::is_thin(BlockPos column) const {
  const int own = height(column).value_or(0);
  int lower = 0;
  for_each_cell({{-1, 0, -1}, {1, 0, 1}}, [&](BlockPos offset) {
    lower += height(column + offset).value_or(own) <= own - 2 ? 1 : 0;
  });
  return lower >= 4 &&
         std::ranges::any_of(std::array{BlockPos{1, 0, 0}, BlockPos{1, 0, 1}, BlockPos{0, 0, 1},
                                        BlockPos{-1, 0, 1}},
                             [&](BlockPos way) {
                               return std::max(height(column + way).value_or(own),
                                               height(column - way).value_or(own)) <= own - 2;
                             });
}

// People build with stone and sandstone too, so those are told from the land by their form.
void Relief::leave_out_buildings(const GameContent& content, BlockCursor& cursor) {
  std::vector<std::optional<int>> kept = heights_;
  Box columns = box_.grown(-1);
  columns.max.y = columns.min.y;
  for_each_cell(columns, [&](BlockPos top) {
    if (const std::optional<int> y = height(top)) {
      top.y = *y;
      const BlockId block = cursor.at(top).block;
      const bool is_soil = std::ranges::count(content.rules.fertile, block) > 0 ||
                           std::ranges::count(content.rules.creeping, block, &CreepRule::turf) > 0;
      if ((!is_soil && is_thin(top)) ||
          (changes_heights(stroke_.brush) && is_roofed(content, cursor, top))) {
        kept[index(top)].reset();
      }
    }
  });
  heights_ = std::move(kept);
}

double Relief::distance(BlockPos column) const {
  return std::hypot(column.x - stroke_.middle.x, column.z - stroke_.middle.z) /
         (stroke_.radius + 0.5);
}

// Nearer columns count for more.
double Relief::mean_around(BlockPos column, int cells) const {
  double sum = 0;
  double weights = 0;
  for_each_cell({{-cells, 0, -cells}, {cells, 0, cells}}, [&](BlockPos offset) {
    if (const std::optional<int> other = height(column + offset)) {
      const double weight = (cells + 1 - std::abs(offset.x)) * (cells + 1 - std::abs(offset.z));
      sum += weight * *other;
      weights += weight;
    }
  });
  return sum / weights;
}

int Relief::new_height(BlockPos column) const {
  const int old = height(column).value_or(0);
  const double inner = 1 - glm::smoothstep(flat_share, 1.0, distance(column));
  if (stroke_.brush == Brush::flatten) {
    return static_cast<int>(std::lround(std::lerp(old, stroke_.middle.y, inner)));
  }
  if (stroke_.brush == Brush::smooth) {
    return static_cast<int>(std::lround(std::lerp(old, mean_around(column, margin_cells), inner)));
  }
  const double wander = ground_noise(0, column, stroke_.radius * 0.6 + 2);
  const double bell = 1 - glm::smoothstep(0.0, 1.0, distance(column) * (1 + rim_wander * wander));
  const double peak = std::max(stroke_.radius * (stroke_.goes_on ? later_rise : first_rise), 1.0);
  // Each stroke rounds in other places, and softens the steps of the last, or they would add up to
  // terraces.
  const double softened = std::lerp(old, mean_around(column, 2), std::min(4 * bell, 0.7));
  const double rounding = ground_noise(seed_, column, rounding_noise_cells);
  const double way = stroke_.brush == Brush::raise ? 1 : -1;
  const double change = std::floor(way * (softened - old) + peak * bell + rounding);
  const double least = distance(column) == 0 ? 1 : 0;
  return old + static_cast<int>(way * std::max(change, least));
}

}  // namespace terrapin::game
