// Ores and crystals. Each cluster lies within one chunk, so a chunk needs nothing from another.
#pragma once

#include "gen/caves.hpp"

namespace terrapin::gen {

/// Into solid rock, no higher than `ceiling`. It comes before the caves, whose walls so show it.
void scatter_ores(std::uint64_t seed, const Roles& roles, ChunkPos chunk, const Heights& ceiling,
                  DenseCells& cells);

/// Crystals and dripstones, on the floors and roofs of caves under `ceiling`.
void adorn_caves(std::uint64_t seed, const Roles& roles, ChunkPos chunk, const Heights& ceiling,
                 DenseCells& cells);

}  // namespace terrapin::gen
