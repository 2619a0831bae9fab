// Files that only their user can read, for keys and invitations.
#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "terrapin/base/result.hpp"

namespace terrapin::game {

/// One that is there already is closed to others too.
[[nodiscard]] Result<> make_private_folder(const std::filesystem::path& folder);

enum class IfPresent : std::uint8_t { replace, keep };
/// Whole or not at all, and synced.
[[nodiscard]] Result<> write_private_file(const std::filesystem::path& path, std::string_view bytes,
                                          IfPresent if_present = IfPresent::replace);
/// Nothing if there is no such file.
[[nodiscard]] Result<std::optional<std::string>> read_file_if_any(
    const std::filesystem::path& path);

}  // namespace terrapin::game
