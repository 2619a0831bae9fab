#include "client/app/installed_saves.hpp"

#include <glob.h>

#include <algorithm>
#include <array>
#include <span>

namespace terrapin::game {
namespace {

struct InstalledGame {
  std::string_view name;
  /// Of a file that each save has, and that is written whenever it is played.
  const char* pattern;
};

constexpr std::array<InstalledGame, 2> installed_games{
    {{"Minecraft",
      "~/{.minecraft,.var/app/com.mojang.Minecraft/{.minecraft,data/minecraft},"
      "{.local/share,.var/app/*/data}/{{PrismLauncher,PolyMC,multimc}/instances/*/"
      "{.minecraft,minecraft},"
      "{ModrinthApp,com.modrinth.theseus}/profiles/*},{,Documents/}curseforge/minecraft/Instances/"
      "*}"
      "/saves/*/level.dat"},
     {"Luanti",
      "~/{{,.var/app/*/}{.minetest,.luanti},.local/share/{minetest,luanti},snap/{minetest,luanti}/"
      "current}"
      "/worlds/*/map.sqlite"}}};

}  // namespace

std::vector<InstalledSave> find_installed_saves() {
  std::vector<InstalledSave> saves;
  for (const InstalledGame& game : installed_games) {
    glob_t found{};
    glob(game.pattern, GLOB_BRACE | GLOB_TILDE, nullptr, &found);
    for (const char* path : std::span(found.gl_pathv, found.gl_pathc)) {
      const WorldOnDisk file = look_at_world(path);
      saves.push_back({game.name, {file.path.parent_path(), 0, file.changed}});
    }
    globfree(&found);
  }
  std::ranges::stable_sort(saves, std::greater(),
                           [](const InstalledSave& save) { return save.folder.changed; });
  return saves;
}

}  // namespace terrapin::game
