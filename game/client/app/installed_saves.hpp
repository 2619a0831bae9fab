// The saves of the Minecraft and Luanti that the player has installed.
#pragma once

#include "platform/user_files.hpp"

namespace terrapin::game {

struct InstalledSave {
  std::string_view game;
  WorldOnDisk folder;  ///< Without its size.
};

/// In the places that their launchers and packages use. The latest played first.
std::vector<InstalledSave> find_installed_saves();

}  // namespace terrapin::game
