// What the engine holds for one cell, in words.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "protocol/steps.hpp"
#include "terrapin/world/world.hpp"

namespace terrapin::game {

struct Finding {
  std::string_view name;
  std::string value;
};

/// It keeps the last chunk that it had generated.
class Inspection {
 public:
  /// `last_steps` has the one that last changed the cell, if one has. `lit` is where to read the
  /// light: for a wall, the cell before it. Empty unless the cell is loaded.
  std::vector<Finding> describe(const World& world, BlockPos cell, BlockPos lit,
                                std::span<const NamedStep> last_steps);

 private:
  std::optional<ChunkPos> pos_;
  const Generator* generator_ = nullptr;
  Chunk generated_;
};

}  // namespace terrapin::game
