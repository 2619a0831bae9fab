#pragma once

#include <filesystem>
#include <functional>

#include "terrapin/base/result.hpp"

namespace terrapin::store {

/// `write` makes it under another name, so that it appears whole and synced, or not at all.
[[nodiscard]] Result<> make_new_file(const std::filesystem::path& path,
                                     const std::function<Result<>(const std::string&)>& write,
                                     bool may_replace = false);

}  // namespace terrapin::store
