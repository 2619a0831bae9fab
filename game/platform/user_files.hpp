// Where the player's own files are kept, and writing one safely.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "terrapin/base/result.hpp"

namespace terrapin::game {

/// Terrapin's folders under XDG's. Each is empty if the environment does not say where that is.
struct UserFolders {
  static UserFolders find();

  /// Each world has its own, by its path. Both are empty if their folder is.
  std::filesystem::path backups_of(const std::filesystem::path& world) const;
  std::filesystem::path picture_of(const std::filesystem::path& world) const;

  std::filesystem::path config;
  std::filesystem::path data;
  std::filesystem::path cache;
};

struct WorldOnDisk {
  std::int64_t age_seconds() const;

  std::filesystem::path path;
  std::uintmax_t bytes = 0;
  std::filesystem::file_time_type changed;
};
inline constexpr std::string_view world_ending = ".terrapin";
/// Beside a world that has been served: its key, members, invitations and backups.
std::filesystem::path server_folder_of(const std::filesystem::path& world);
WorldOnDisk look_at_world(const std::filesystem::path& path);
/// The latest changed first.
std::vector<WorldOnDisk> list_worlds_in(const std::filesystem::path& folder);

[[nodiscard]] Result<> make_folder(const std::filesystem::path& folder);
/// Fails unless the name ends in .png and its folder exists.
[[nodiscard]] Result<> check_picture_path(const std::filesystem::path& path);
/// "2031-04-09 17.05.30", in local time, to go in a file's name.
std::string time_stamp();

}  // namespace terrapin::game
