// Light as it is stored. Plain values.
#pragma once

#include <array>
#include <cstdint>
#include <map>

#include "terrapin/voxel/chunk.hpp"

namespace terrapin {

/// The light in one cell, each channel 0..15.
struct Light {
  std::uint8_t sky = 0;
  std::array<std::uint8_t, 3> block{};  ///< Red, green, blue.

  /// Four bits each, from the lowest: sky, red, green, blue.
  constexpr std::uint16_t packed() const {
    return static_cast<std::uint16_t>(sky | block[0] << 4 | block[1] << 8 | block[2] << 12);
  }
  static constexpr Light unpack(std::uint16_t bits) {
    const auto channel = [bits](int index) {
      return static_cast<std::uint8_t>(bits >> (4 * index) & 15);
    };
    return {channel(0), {channel(1), channel(2), channel(3)}};
  }
  friend constexpr bool operator==(const Light&, const Light&) = default;
};

inline constexpr Light open_sky{.sky = 15};

/// A cube of Light::packed().
using LightField = PaletteCube;
using LightMap = std::map<ChunkPos, LightField>;

}  // namespace terrapin
