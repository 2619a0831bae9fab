// Where feet can go from a cell.
#pragma once

#include <optional>

#include "terrapin/nav/path.hpp"

namespace terrapin::nav {

struct Move {
  BlockPos to;
  int cost = 1;
};

class Moves {
 public:
  Moves(const BlockQuery& world, const PathRules& rules) : cursor_(world), rules_(rules) {}

  std::optional<Move> towards(BlockPos from, Face side) {
    BlockPos to = from + normal_of(side);
    if (!is_passable(to)) {
      ++to.y;
      if (!is_passable(from + BlockPos{0, rules_.height_cells, 0})) {
        return std::nullopt;
      }
    }
    for (int up = 0; up < rules_.height_cells; ++up) {
      if (!is_passable(to + BlockPos{0, up, 0})) {
        return std::nullopt;
      }
    }
    while (!is_wet(to) && is_passable(to + down)) {
      if (from.y - --to.y > rules_.most_drop_cells) {
        return std::nullopt;
      }
    }
    const Cell floor = cursor_.at(to + down);
    const Shape* shape = cursor_.blocks().traits(floor.block).shape.get();
    if (floor.presence == Presence::unloaded ||
        (shape != nullptr && shape->barrier && !is_passable(to + down))) {
      return std::nullopt;
    }
    const int cost = rules_.cost ? rules_.cost(cursor_.at(to).block, floor.block) : 1;
    return cost > 0 ? std::optional(Move{to, cost}) : std::nullopt;
  }

 private:
  static constexpr BlockPos down{0, -1, 0};

  bool is_wet(BlockPos p) { return cursor_.blocks().liquid_in(cursor_.at(p).block) != air; }
  // A ladder or an open door leaves room beside it.
  bool is_passable(BlockPos p) {
    const Cell cell = cursor_.at(p);
    const BlockTraits& traits = cursor_.blocks().traits(cell.block);
    return cell.presence == Presence::loaded &&
           (!traits.solid ||
            (traits.shape &&
             (traits.shape->climbable || cursor_.blocks().value(cell.block, "open") == "true")));
  }

  BlockCursor cursor_;
  const PathRules& rules_;
};

}  // namespace terrapin::nav
