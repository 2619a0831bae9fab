// The arrows between modules point one way.
#include <gtest/gtest.h>

#include <map>
#include <set>
#include <sstream>

#include "support/files.hpp"

namespace terrapin::test {
namespace {

namespace fs = std::filesystem;
using Names = std::set<std::string>;

const std::map<std::string, Names> may_use{
    {"base", {}},
    {"voxel", {"base"}},
    {"gen", {"base", "voxel"}},
    {"light", {"base", "voxel"}},
    {"mesh", {"base", "voxel"}},
    {"physics", {"base", "voxel"}},
    {"process", {"base", "voxel"}},
    {"nav", {"base", "voxel"}},
    {"store", {"base", "voxel"}},
    {"formats", {"base", "voxel", "mesh"}},
    {"world", {"base", "voxel", "light", "mesh", "process", "store"}},
    {"content", {"base", "voxel", "gen", "mesh", "process", "store", "formats", "world"}},
    {"render", {"base", "voxel", "mesh"}},
};

Names includes_in(const fs::path& folder) {
  Names found;
  for (const fs::directory_entry& file : fs::recursive_directory_iterator(SOURCE_FOLDER / folder)) {
    std::istringstream text(file.is_regular_file() ? read_file(file) : "");
    for (std::string line; std::getline(text, line);) {
      if (line.starts_with("#include ") && line.size() > 11) {
        found.insert(line.substr(10, line.size() - 11));
      }
    }
  }
  EXPECT_FALSE(found.empty()) << folder;
  return found;
}

// Empty unless it is one of the engine's.
std::string module_of(std::string include) {
  include.erase(0, include.starts_with("terrapin/") ? 9 : 0);
  const std::string name = include.substr(0, include.find('/'));
  return may_use.contains(name) ? name : "";
}

bool needs_a_screen(const std::string& include) {
  return include.starts_with("SDL") || include.starts_with("vulkan/") ||
         module_of(include) == "render" || include.starts_with("client/") ||
         include.starts_with("tools/");
}

TEST(Layers, EachModuleUsesOnlyThoseBelowIt) {
  for (const fs::directory_entry& folder :
       fs::directory_iterator(SOURCE_FOLDER "/include/terrapin")) {
    if (!folder.is_directory()) {
      continue;
    }
    const std::string name = folder.path().filename();
    Names includes = includes_in("src/" + name);
    includes.merge(includes_in("include/terrapin/" + name));
    for (const std::string& include : includes) {
      const std::string used = module_of(include);
      EXPECT_TRUE(used.empty() || used == name || may_use.at(name).contains(used))
          << name << " includes " << include;
      EXPECT_TRUE(name == "render" || !needs_a_screen(include)) << name << " includes " << include;
    }
  }
}

TEST(Layers, OnlyTheEngineSeesItsPrivateHeaders) {
  for (const char* folder : {"include", "game", "cli", "examples", "bench"}) {
    for (const std::string& include : includes_in(folder)) {
      EXPECT_TRUE(module_of(include).empty() || include.starts_with("terrapin/"))
          << folder << " includes " << include;
    }
  }
}

TEST(Layers, EachFolderOfTheGameUsesOnlyThoseBelowIt) {
  const std::map<std::string, Names> game_may_use{
      {"platform", {}},
      {"protocol", {"platform"}},
      {"rules", {"platform", "protocol"}},
      {"server", {"platform", "protocol", "rules"}},
      {"terminal", {"platform"}},
      {"client", {"platform", "protocol", "rules", "terminal"}},
      {"tools", {"platform", "protocol", "rules", "server", "terminal", "client"}}};
  for (const fs::directory_entry& folder : fs::directory_iterator(SOURCE_FOLDER "/game")) {
    const std::string name = folder.path().filename();
    for (const std::string& include :
         folder.is_directory() ? includes_in("game/" + name) : Names()) {
      const std::string used = include.substr(0, include.find('/'));
      EXPECT_TRUE(!game_may_use.contains(used) || used == name ||
                  game_may_use.at(name).contains(used))
          << name << " includes " << include;
      EXPECT_TRUE(name == "client" || name == "tools" || !needs_a_screen(include))
          << name << " includes " << include;
    }
  }
}

TEST(Layers, NoFolderOfTheGameHasMoreThanTwentyParts) {
  std::map<fs::path, Names> parts;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(SOURCE_FOLDER "/game")) {
    parts[entry.path().parent_path()].insert(entry.path().stem());
  }
  for (const auto& [folder, names] : parts) {
    EXPECT_LE(names.size(), 20) << folder;
  }
}

TEST(Layers, EveryPublicFunctionThatReturnsAResultIsNodiscard) {
  int count = 0;
  for (const fs::directory_entry& file :
       fs::recursive_directory_iterator(SOURCE_FOLDER "/include")) {
    std::istringstream text(file.is_regular_file() ? read_file(file) : "");
    for (std::string line; std::getline(text, line);) {
      line.erase(0, line.find_first_not_of(' '));
      count += line.starts_with("[[nodiscard]]") ? 1 : 0;
      for (const char* start : {"Result<", "static Result<", "virtual Result<", "inline Result<"}) {
        EXPECT_FALSE(line.starts_with(start)) << file << ": " << line;
      }
    }
  }
  EXPECT_GT(count, 50);
}

}  // namespace
}  // namespace terrapin::test
