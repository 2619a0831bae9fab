// Paths for walkers, by A* over the cells that feet can be in: over something solid that is no
// barrier, or in a liquid. A move goes one cell east, south, west or north, and with that may step
// up by one or drop. Ground that is not loaded is impassable.
#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "terrapin/voxel/block_query.hpp"

namespace terrapin {

struct PathRules {
  static constexpr int forbidden = 0;

  int height_cells = 2;
  int most_drop_cells = 3;
  int most_expansions = 4000;
  /// For moving into a cell that holds `feet`, over one that holds `floor`: 1 or more, or
  /// `forbidden`. Null: every move costs 1.
  std::function<int(BlockId feet, BlockId floor)> cost{};
};

struct Path {
  enum class Outcome : std::uint8_t {
    complete,
    no_way,   ///< Every cell that can be reached was searched.
    gave_up,  ///< The expansions ran out.
  };

  Outcome outcome = Outcome::no_way;
  /// Both ends included. Unless it is complete, it ends at the cell found nearest to the goal.
  std::vector<BlockPos> cells{};
  std::int64_t cost = 0;

  bool complete() const { return outcome == Outcome::complete; }
};

/// It keeps its memory from one search to the next. For one thread at a time.
class Pathfinder {
 public:
  Pathfinder();
  ~Pathfinder();
  Pathfinder(const Pathfinder&) = delete;
  Pathfinder& operator=(const Pathfinder&) = delete;

  /// The cheapest, and the same on every machine. Valid until the next call.
  const Path& find(const BlockQuery& world, BlockPos from, BlockPos to,
                   const PathRules& rules = {});

 private:
  struct Search;
  std::unique_ptr<Search> search_;
};

}  // namespace terrapin
