// settings.toml. It belongs to the player: only the values that they change are written into it.
#pragma once

#include <filesystem>
#include <map>

#include "client/settings/setting_table.hpp"

namespace terrapin::game {

/// Applies all that is right, and returns a message for each mistake, with its line. A missing file
/// has none.
std::vector<Error> read_settings(const std::filesystem::path& path, Settings& settings);

/// Puts values in by key, keeping comments and all else. A file with a mistake is left untouched.
[[nodiscard]] Result<> write_settings(const std::filesystem::path& path,
                                      const std::map<std::string, std::string>& values);

}  // namespace terrapin::game
