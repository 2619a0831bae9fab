// Far land as data, for maps.
#pragma once

#include "terrapin/mesh/far.hpp"
#include "terrapin/store/edit_store.hpp"
#include "terrapin/voxel/generator.hpp"

namespace terrapin {

/// A tile as the generator samples it, with the edits folded in: what far meshes and maps are made
/// from. It loads no chunk, and any thread may call.
[[nodiscard]] Result<FarLand> survey_tile(const BlockTable& blocks, const Generator& generator,
                                          const EditStore& store, TilePos tile);

/// The same, but from cells of 512 m it leaves out the overworld's rivers and lakes, which are
/// narrower than that and take nearly all of the time.
[[nodiscard]] Result<FarLand> survey_tile_roughly(const BlockTable& blocks,
                                                  const Generator& generator,
                                                  const EditStore& store, TilePos tile);

}  // namespace terrapin
