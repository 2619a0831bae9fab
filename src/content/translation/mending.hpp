// What other games leave to a block's neighbours.
#pragma once

#include "terrapin/voxel/volume.hpp"

namespace terrapin::content {

/// Old files keep half of a door's or a tall plant's state in each part; this gives both all of it.
void mend_upper_parts(const BlockTable& blocks, Volume& volume);
/// Luanti's rails run towards each other.
void join_rails(const BlockTable& blocks, Volume& volume);

}  // namespace terrapin::content
