// ProcessRules, checked and laid out by block.
#pragma once

#include "terrapin/process/rules.hpp"

namespace terrapin::process {

/// Which processes a block may take part in.
enum ProcessBit : std::uint8_t {
  flows = 1,
  falls = 2,
  sprouts = 4,
  creeps = 8,
  is_crept_on = 16,
  every_process = 31
};

struct BlockRules {
  static constexpr int none = -1;

  std::uint8_t parts = 0;
  int liquid = none;  ///< Its rule.
  int level = 0;      ///< Cells from what feeds it; 0 for a source, and for falling flow.
  bool is_source = false;
  bool is_open = false;  ///< Dry, and a liquid may enter.
  bool gives_way = false;
  bool is_fertile = false;
  BlockId soil = air;  ///< What it creeps onto.
  int sapling = none;

  bool has(ProcessBit part) const { return (parts & part) != 0; }
};

struct Rulebook {
  [[nodiscard]] static Result<Rulebook> create(std::shared_ptr<const BlockTable> blocks,
                                               ProcessRules rules, std::uint64_t seed);

  /// Stands for a cell that cannot be read. It has rules, but no traits.
  BlockId wall() const { return blocks->size(); }

  std::shared_ptr<const BlockTable> blocks;
  ProcessRules rules;
  std::uint64_t seed = 0;
  std::vector<BlockRules> by_block;
  std::vector<std::vector<BlockId>> levels;  ///< By liquid, then level. The last falls.
};

}  // namespace terrapin::process
