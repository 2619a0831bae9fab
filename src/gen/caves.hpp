#pragma once

#include <array>
#include <cstdint>

#include "gen/fields.hpp"
#include "gen/roles.hpp"

namespace terrapin::gen {

/// A y for each `x + 32 * z` of a column.
using Heights = std::array<std::int16_t, chunk_area>;

/// Caves are full of lava up to here. It is the same everywhere, so rock holds it in on every side.
inline constexpr int lava_top = -214;

/// Cuts tunnels and caverns out of a chunk, no higher than `ceiling`.
void carve_caves(const Fields& world, BlockId lava, ChunkPos chunk, const Heights& ceiling,
                 DenseCells& cells);

}  // namespace terrapin::gen
