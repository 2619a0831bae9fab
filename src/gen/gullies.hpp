#pragma once

#include <cstdint>

namespace terrapin::gen {

/// Metres of rise for each metre east and south.
struct Slope {
  float x = 0;
  float z = 0;
};

/// What running water would make of a smooth slope, in metres to add: sharp spurs between gullies
/// that run down it, and smaller ones down their sides in turn. Level ground is left alone.
float carve_gullies(std::uint64_t seed, int x, int z, Slope slope);

}  // namespace terrapin::gen
