// Taking a player from one level, or one place, to another.
#pragma once

#include "server/levels.hpp"
#include "server/loader.hpp"

namespace terrapin::game {

/// Puts a player, who may be in none yet, into a level. It tells their client.
void enter_level(Player& player, std::shared_ptr<Level> level, const glm::dvec3& feet);
/// With `saves`, the level's entities go to the file.
void leave_level(Player& player, bool saves);

// These are jobs. After a failure the player is where they were.

/// To where the player last left that dimension by this means, or else to the same place on its
/// map.
[[nodiscard]] Result<> travel(Player& player, Levels& levels, Loader& loader,
                              std::string_view dimension);
/// To safe footing at or near a place, or onto the open water there. It builds nothing.
[[nodiscard]] Result<> travel(Player& player, Levels& levels, Loader& loader, const Place& place);
/// From the overworld to the caverns, and from anywhere else back. The first passage builds a
/// portal at the other end, and each of the two keeps the other's place as its block entity.
[[nodiscard]] Result<> pass_through_portal(Player& player, Levels& levels, Loader& loader,
                                           BlockPos portal);

}  // namespace terrapin::game
