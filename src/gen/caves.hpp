#pragma once

#include <array>
#include <cstdint>

#include "gen/roles.hpp"

namespace terrapin::gen {

/// Cuts tunnels and caverns out of a chunk, no higher than `ceiling` (a y for each `x + 32 * z`),
/// and sets crystals on their floors.
void carve_caves(std::uint64_t seed, const Roles& roles, ChunkPos chunk,
                 const std::array<std::int16_t, chunk_area>& ceiling, DenseCells& cells, Simd simd);

}  // namespace terrapin::gen
