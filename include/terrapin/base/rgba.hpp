#pragma once

#include <cstdint>

namespace terrapin {

/// sRGB, with alpha not multiplied in.
struct Rgba {
  std::uint8_t r = 0;
  std::uint8_t g = 0;
  std::uint8_t b = 0;
  std::uint8_t a = 0;

  friend bool operator==(Rgba, Rgba) = default;
};

}  // namespace terrapin
