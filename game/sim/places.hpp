// Home and waypoints, which are kept in the world's file.
#pragma once

#include <string>
#include <vector>

#include "terrapin/store/world_file.hpp"

namespace terrapin::game {

struct Place {
  std::string name;
  std::string dimension;
  BlockPos cell;
  bool is_exact = false;  ///< Otherwise it is on the ground, wherever that is.

  friend bool operator==(const Place&, const Place&) = default;
};

/// Home is the first. A world that has never been played in a window has none.
[[nodiscard]] Result<std::vector<Place>> read_places(const WorldFile& file);
void write_places(WorldFile& file, const std::vector<Place>& places);

}  // namespace terrapin::game
