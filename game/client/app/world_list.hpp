// The player's worlds: the files of one folder, each called by its name.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "terrapin/base/result.hpp"

namespace terrapin::game {

/// A world to open. The rest is for one that is new.
struct WorldChoice {
  std::filesystem::path world;
  std::optional<std::string> seed;
  std::optional<std::string> generator;
  std::uint64_t seed_if_none = 1;
};

struct ListedWorld {
  std::filesystem::path path;
  std::string name;
  std::uintmax_t bytes = 0;
  std::filesystem::file_time_type changed;
};

/// Any text may be a name: what a file's name cannot hold is written as in a URL.
std::string world_name(const std::filesystem::path& path);
ListedWorld describe_world(const std::filesystem::path& path);

/// These two refuse a world that is open. A name that is taken is refused too.
[[nodiscard]] Result<std::filesystem::path> rename_world(const std::filesystem::path& path,
                                                         std::string_view name);
[[nodiscard]] Result<> delete_world(const std::filesystem::path& path);
/// Where a world of that name would go.
[[nodiscard]] Result<std::filesystem::path> free_path(const std::filesystem::path& folder,
                                                      std::string_view name);

class WorldList {
 public:
  explicit WorldList(const std::filesystem::path& data_folder) : folder_(data_folder / "worlds") {}

  /// The latest changed first.
  std::vector<ListedWorld> list() const;
  /// The one that was last opened, or else a first one.
  [[nodiscard]] Result<std::filesystem::path> current() const;
  /// It does nothing for a world that is kept elsewhere.
  void make_current(const std::filesystem::path& path) const;

  [[nodiscard]] Result<std::filesystem::path> place_for(std::string_view name) const;
  [[nodiscard]] Result<std::filesystem::path> place_for_backup(
      const std::filesystem::path& path) const;

 private:
  std::filesystem::path folder_;
};

}  // namespace terrapin::game
