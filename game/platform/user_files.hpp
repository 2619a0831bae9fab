// Where the player's own files are kept, and writing one safely.
#pragma once

#include <filesystem>
#include <string>

#include "terrapin/base/result.hpp"

namespace terrapin::game {

/// Terrapin's folders under XDG's. Each is empty if the environment does not say where that is.
struct UserFolders {
  static UserFolders find();

  std::filesystem::path config;
  std::filesystem::path data;
  std::filesystem::path cache;
};

[[nodiscard]] Result<> make_folder(const std::filesystem::path& folder);
/// Fails unless the name ends in .png and its folder exists.
[[nodiscard]] Result<> check_picture_path(const std::filesystem::path& path);
/// "2031-04-09 17.05.30", in local time, to go in a file's name.
std::string time_stamp();

}  // namespace terrapin::game
