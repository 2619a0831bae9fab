#pragma once

#include <filesystem>
#include <optional>

namespace terrapin::bench {

/// The processor seconds that Luanti's server takes to generate and light 320 x 256 x 320 cells, on
/// one thread with its v7 generator. Nothing if it is not installed.
std::optional<double> luanti_generate_seconds();

/// Has it generate a world of 1,040 m square in a new folder. False if it is not installed.
bool make_luanti_world(const std::filesystem::path& world);

}  // namespace terrapin::bench
