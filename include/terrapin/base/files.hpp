// Any thread may call.
#pragma once

#include <filesystem>
#include <string_view>

#include "terrapin/base/result.hpp"

namespace terrapin {

/// Replaces the file whole, or leaves it as it was. A link is followed.
[[nodiscard]] Result<> replace_file(const std::filesystem::path& path, std::string_view bytes);

}  // namespace terrapin
