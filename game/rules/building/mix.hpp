// Blocks in shares, such as `70%stone,30%bricks`. Users know it as a PATTERN.
#pragma once

#include "rules/content.hpp"

namespace terrapin::game {

class Mix {
 public:
  Mix() = default;
  explicit Mix(BlockId only) : parts_{{only, 1}} {}
  /// Blocks without a share have equal parts of what is left.
  [[nodiscard]] static Result<Mix> parse(const GameContent& content, std::string_view text);

  /// By a hash of the place alone.
  BlockId at(BlockPos cell) const;
  BlockId first() const { return parts_.front().block; }
  bool is_one_block() const { return parts_.size() == 1; }

 private:
  struct Part {
    BlockId block = air;
    double up_to = 1;  ///< Its share and those before it, of 1.
  };

  std::vector<Part> parts_{Part{}};
};

/// The block of an item that can be placed.
[[nodiscard]] Result<BlockId> block_to_place(const GameContent& content, Item item);

}  // namespace terrapin::game
