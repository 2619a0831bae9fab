// The interface's colours, and text that is formatted without allocating.
#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <string_view>

#include "terrapin/base/image.hpp"

namespace terrapin::game {

inline constexpr Rgba ink{244, 242, 234, 255};
inline constexpr Rgba faint_ink{176, 186, 190, 255};
inline constexpr Rgba accent{255, 214, 120, 255};
inline constexpr Rgba alarm{255, 150, 130, 255};
inline constexpr Rgba smoke{14, 22, 27, 222};
inline constexpr Rgba sheet{17, 28, 33, 244};
inline constexpr Rgba tile{255, 255, 255, 16};
inline constexpr Rgba lit_tile{255, 255, 255, 40};
/// Both black and white blocks show on it.
inline constexpr Rgba icon_tile{255, 255, 255, 52};
inline constexpr Rgba well{0, 0, 0, 110};
inline constexpr Rgba dark_ink{32, 28, 18, 255};
inline constexpr Rgba leaf{126, 200, 150, 255};

/// `share` is clamped to 0..1.
inline Rgba faded(Rgba colour, double share) {
  colour.a = static_cast<std::uint8_t>(colour.a * std::clamp(share, 0.0, 1.0));
  return colour;
}

/// One short line; what does not fit is cut off.
class Line {
 public:
  template <class... Arguments>
  explicit Line(fmt::format_string<Arguments...> format, Arguments&&... arguments) {
#if FMT_VERSION >= 100000
    write(format.get(), fmt::make_format_args(arguments...));
#else
    write(format, fmt::make_format_args(arguments...));
#endif
  }

  operator std::string_view() const { return {letters_.data(), size_}; }

 private:
  // Not inline, or each file that makes a line would compile all of fmt again.
  void write(fmt::string_view format, fmt::format_args arguments);

  std::array<char, 160> letters_{};
  std::size_t size_ = 0;
};

}  // namespace terrapin::game
