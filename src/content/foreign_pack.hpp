// Minecraft's resource packs and Luanti's texture packs.
#pragma once

#include <filesystem>
#include <map>
#include <optional>

namespace terrapin::content {

/// As the files of a pack of ours: a picture under the name of each texture that one of theirs
/// stands for. Nothing if it is not one of those. Failures leave as a ResultError.
std::optional<std::map<std::string, std::string>> read_foreign_pack(
    const std::filesystem::path& path);

}  // namespace terrapin::content
