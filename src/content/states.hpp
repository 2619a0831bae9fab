// Which way a block lies, in our terms and in other games'.
#pragma once

#include <map>

#include "terrapin/voxel/volume.hpp"

namespace terrapin::content {

using States = std::map<std::string, std::string, std::less<>>;

/// Those between a name's brackets.
States parse_states(std::string_view name);
/// 0 unless it starts with one.
int number_in(std::string_view text);

/// `states` are Minecraft's, or hold its old `data`, or Luanti's `param2`. Those that the block
/// lacks are ignored.
BlockId with_states(const BlockTable& blocks, BlockId block, const std::string& their_name,
                    States states);
/// Minecraft's name with its states, for a block that is called `name` there.
std::string minecraft_state(const BlockTable& blocks, BlockId block, unsigned joints,
                            std::string name);

/// Old files keep half of a door's state in each part; this gives both all of it.
void mend_doors(const BlockTable& blocks, Volume& volume);

}  // namespace terrapin::content
