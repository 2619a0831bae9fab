// A tile of smooth land with its edits. Any thread may call.
#pragma once

#include "mesh/smooth_mesher.hpp"
#include "terrapin/store/edit_store.hpp"

namespace terrapin {

/// Whether it is clear of the world's edge.
bool can_be_smooth(const SmoothLand& land, TilePos tile);

[[nodiscard]] Result<> survey_smooth_tile(const BlockTable& blocks, const SmoothLand& land,
                                          const EditStore& store, TilePos pos, SmoothTile& tile);

}  // namespace terrapin
