// A world remembers the folders of the packs that add blocks to it, so that it opens without
// --pack.
#pragma once

#include "terrapin/content/content.hpp"

namespace terrapin::game {

struct WorldPacks {
  /// Those that the world remembers and that can be found, and then those that are given. A given
  /// one takes the place of one of the same name.
  static WorldPacks find(const std::filesystem::path& world,
                         std::span<const std::filesystem::path> given);
  /// It writes only a change.
  void remember(WorldFile& file, const Content& content) const;

  std::vector<std::filesystem::path> folders;
  std::vector<std::string> missing;
  std::string remembered = "[]";
};

}  // namespace terrapin::game
