// What a game's blocks do by themselves. Time is counted in steps, whose length is the game's to
// choose; the defaults suit twenty a second.
#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "terrapin/voxel/block_table.hpp"

namespace terrapin {

/// A liquid falls if it can, and otherwise spreads. A source feeds all four sides. Flow runs only
/// towards the nearest drop within its reach, if there is one, so a stream does not widen on its
/// way down a hill. It washes plants away, and drains when nothing feeds it.
struct LiquidRule {
  BlockId source = air;  ///< Of a type from `make_liquid`.
  int reach = 7;         ///< Cells on level ground, up to the reach that its type was made with.
  int pace_steps = 4;    ///< For each cell.
  bool renews = false;   ///< A supported cell beside two sources becomes one.
};

/// What a cell of `liquid` becomes when it touches `other`, a state of a different one. `liquid`
/// itself, for no change.
using ContactRule = std::function<BlockId(BlockId liquid, BlockId other)>;

struct Quenching {
  BlockId liquid = air;
  BlockId by = air;
  BlockId source_becomes = air;
  BlockId flow_becomes = air;
};

/// The usual contact rule: one liquid sets another, as water does lava.
ContactRule quench(std::shared_ptr<const BlockTable> blocks, std::vector<Quenching> pairs);

/// Turf creeps onto soil that touches it, even at a corner, if that is lit and dry, and an edit
/// placed or uncovered it.
struct CreepRule {
  BlockId turf = air;
  BlockId soil = air;
};

/// A lit sapling on fertile ground becomes a tree, once there is room for all but the leaves.
struct SaplingRule {
  BlockId sapling = air;
  /// Cells from the sapling's, the same for the same `choice`. Those that are opaque need room.
  std::function<std::vector<Placing>(std::uint64_t choice)> tree{};
};

struct ProcessRules {
  /// Sky or block light of this level is enough to grow by, at any hour.
  static constexpr int growing_light = 8;

  std::vector<LiquidRule> liquids{};
  ContactRule contact;             ///< Null: liquids only stop each other.
  std::vector<BlockId> falling{};  ///< A cell a step, through whatever gives way.
  std::vector<CreepRule> creeping{};
  std::vector<SaplingRule> saplings{};
  std::vector<BlockId> fertile{};

  /// Each cell takes from a half to one and a half times these, by a hash of its place.
  int creep_steps = 200;
  int sapling_steps = 800;
  /// The most that one step does in one area, counted in cells read. The rest waits, chunks taking
  /// turns.
  int effort = 45'000;
};

}  // namespace terrapin
