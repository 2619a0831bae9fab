// Sky light and coloured block light, as functions of blocks alone. Any thread may call.
//
// The rules: a cell with nothing that stops the sky at or above it has sky light 15, and an
// emitter's cell has at least what it emits. Each channel spreads to the six neighbours, paying 1
// plus the dimming of the cell that it enters. It never enters an opaque one, nor crosses a side
// that a shape covers.
#pragma once

#include "terrapin/voxel/block_query.hpp"
#include "terrapin/voxel/light_value.hpp"

namespace terrapin {

/// The light of each loaded chunk that `box` touches. All that is not loaded counts as air. Light
/// travels at most 14 cells, so after an edit only that far, and the cells under it, need lighting
/// again.
/// It asks for every chunk that the box touches, so keep that to what you have.
LightMap find_light(const BlockQuery& world, const Box& box);

}  // namespace terrapin
