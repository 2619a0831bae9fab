// The player's worlds: the files of one folder, each called by its name.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "platform/user_files.hpp"
#include "terrapin/content/foreign_save.hpp"

namespace terrapin::game {

/// A world to open. The rest is for one that is new.
struct WorldChoice {
  std::filesystem::path world;
  std::optional<std::string> seed;
  std::optional<std::string> generator;
  std::uint64_t seed_if_none = 1;
  std::filesystem::path base;  ///< Another game's save.
  std::optional<SaveHeights> heights;
};

/// Any text may be a name: what a file's name cannot hold is written as in a URL.
std::string world_name(const std::filesystem::path& path);

/// Where a world of that name would go.
[[nodiscard]] Result<std::filesystem::path> free_path(const std::filesystem::path& folder,
                                                      std::string_view name);

class WorldList {
 public:
  explicit WorldList(UserFolders own_folders)
      : folders(std::move(own_folders)), folder_(folders.data / "worlds") {}

  /// The latest changed first.
  std::vector<WorldOnDisk> list() const { return list_worlds_in(folder_); }
  /// The one that was last opened, or else a first one.
  [[nodiscard]] Result<std::filesystem::path> current() const;
  /// It does nothing for a world that is kept elsewhere.
  void make_current(const std::filesystem::path& path) const;

  /// The world over another game's save, even if that has moved; or else a new one.
  [[nodiscard]] Result<WorldChoice> choose_for_save(const std::filesystem::path& save) const;

  [[nodiscard]] Result<std::filesystem::path> place_for(std::string_view name) const;
  [[nodiscard]] Result<std::filesystem::path> place_for_backup(const std::filesystem::path& path,
                                                               std::string_view stamp) const;

  /// These two refuse a world that is open. A name that is taken is refused too. Its picture, its
  /// automatic backups and what it has as a server go with it.
  [[nodiscard]] Result<std::filesystem::path> rename(const std::filesystem::path& path,
                                                     std::string_view name) const;
  [[nodiscard]] Result<> remove(const std::filesystem::path& path) const;

  const UserFolders folders;

 private:
  std::filesystem::path folder_;
};

}  // namespace terrapin::game
