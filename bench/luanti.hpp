#pragma once

#include <optional>

namespace terrapin::bench {

/// The processor seconds that Luanti's server takes to generate and light 320 x 256 x 320 cells, on
/// one thread with its v7 generator. Nothing if it is not installed.
std::optional<double> luanti_generate_seconds();

}  // namespace terrapin::bench
