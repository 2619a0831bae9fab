// A game with the real renderer, under validation.
#pragma once

#include "client/view.hpp"
#include "game/play.hpp"

namespace terrapin::test {

inline constexpr Rgba magenta{255, 0, 255, 255};

struct Studio : Play {
  explicit Studio(const GameOptions& options = flat_options()) : Play(options) {}

  Image shoot(std::string_view commands = "") {
    (*this)(commands);
    return must(photograph(*game, *renderer));
  }
  void set(std::string_view key, std::string_view value) { must(game->settings.set(key, value)); }

  std::unique_ptr<Renderer> renderer = must(attach_renderer(*game));
};

inline Rgba middle(const Image& image) {
  return image.at(image.width / 2, image.height / 2);
}
inline int brightness(Rgba pixel) {
  return pixel.r + pixel.g + pixel.b;
}

inline int differences(const Image& a, const Image& b, int tolerance = 0) {
  int count = 0;
  for (std::size_t i = 0; i < a.pixels.size(); ++i) {
    count += tolerance == 0
                 ? a.pixels[i] != b.pixels[i]
                 : std::abs(brightness(a.pixels[i]) - brightness(b.pixels[i])) > tolerance;
  }
  return count;
}

}  // namespace terrapin::test
