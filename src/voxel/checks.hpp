// Checks of the values that callers hand in.
#pragma once

#include "terrapin/voxel/volume.hpp"

namespace terrapin {

Error unknown_id(BlockId block);

/// Fails unless it has as many cells as its size says, each below `id_count` or untouched.
[[nodiscard]] Result<> check_volume(const Volume& volume, std::size_t id_count);
/// The same for calls that return no Result: it throws std::invalid_argument.
void require_sound(const Volume& volume, std::size_t id_count);
/// Without a look at the ids.
void require_whole(const Volume& volume);

}  // namespace terrapin
