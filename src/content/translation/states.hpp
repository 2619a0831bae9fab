// Which way a block lies, in our terms and in other games'.
#pragma once

#include <map>

#include "terrapin/voxel/block_table.hpp"

namespace terrapin::content {

using States = std::map<std::string, std::string, std::less<>>;

/// Clockwise from above.
inline constexpr std::array<std::string_view, 4> compass_names{"north", "east", "south", "west"};

/// Those between a name's brackets.
States parse_states(std::string_view name);
std::string_view without_states(std::string_view name);
/// 0 unless it starts with one.
int number_in(std::string_view text);
/// Whether Luanti's param2 lays a node on its side; and whether stairs then have their steps
/// running sideways.
bool is_tipped(int param2);
bool stands_stairs_on_end(int param2);
/// Clockwise. What is no point of the compass stays.
std::string_view turned_way(std::string_view way, int quarters);
/// The block as it is, unless it has that property and value.
BlockId with_value(const BlockTable& blocks, BlockId block, std::string_view property,
                   std::string_view value);

/// `states` are Minecraft's, of either edition, or hold its old `data`, or Luanti's `param2`. Those
/// that the block lacks are ignored.
BlockId with_states(const BlockTable& blocks, BlockId block, std::string_view their_name,
                    States states);
/// Minecraft's name and states, for a block whose type is called `name` there.
std::pair<std::string, States> minecraft_state(const BlockTable& blocks, BlockId block,
                                               unsigned joints, std::string_view name);

}  // namespace terrapin::content
