#pragma once

#include <filesystem>

#include "terrapin/content/content.hpp"

namespace terrapin::bench {

/// A save of Minecraft 1.21, so many chunks each way around the spawn of our overworld's seed 1,
/// with its sea raised to Minecraft's.
void write_own_save(const Content& content, const std::filesystem::path& folder, int chunks);

}  // namespace terrapin::bench
