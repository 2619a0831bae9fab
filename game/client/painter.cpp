#include "client/painter.hpp"

#include <algorithm>
#include <cmath>

#include "terrapin/base/hash.hpp"

namespace terrapin::game {
namespace {

constexpr int last = texture_size - 1;

// A pattern gives each texel a tone, 0..1, or leaves it to the base (or to nothing).
using Tone = std::optional<float>;

int wrap(int value, int period) {
  return (value % period + period) % period;
}

class Texel {
 public:
  Texel(const TextureRecipe& recipe, int x, int y) : recipe_(recipe), x_(x), y_(y) {}

  Tone tone() const {
    switch (recipe_.pattern) {
      case Pattern::grain:
        return 0.5F + 0.4F * cloud(4, 4) + 0.75F * speck();
      case Pattern::rock:
        return 0.5F + 0.5F * cloud(3, 8) + 0.3F * cloud(6, 16) + 0.22F * speck();
      case Pattern::cobbles:
        return cobbles();
      case Pattern::fringe:
        return fringe();
      case Pattern::patches:
        return cloud(4, 4) + 0.3F * speck() > 0.08F ? Tone(0.5F + speck(1)) : Tone();
      case Pattern::ripples:
        return 0.5F + 0.75F * cloud(3, 6) + 0.3F * cloud(5, 16);
      case Pattern::rings:
        return rings();
      case Pattern::bark:
        return 0.5F + 0.85F * cloud(16, 3) + 0.25F * speck();
      case Pattern::leaves:
        return leaves();
      case Pattern::planks:
        return planks();
      case Pattern::bricks:
        return bricks();
      case Pattern::tiles:
        return tiles();
      case Pattern::facets:
        return facets();
      case Pattern::pane:
        return pane();
      case Pattern::lamp:
        return lamp();
    }
    return {};
  }

 private:
  // The nearest of `size` x `size` scattered points.
  struct Stone {
    float chance = 0;  // its own, -0.5..0.5
    float from_edge = 0;
    float lit = 0;  // positive towards its upper left
  };

  // These three give -0.5..0.5.
  float chance(int a, int b, int salt = 0) const {
    return unit_float(hash(recipe_.seed, a, b, salt)) - 0.5F;
  }
  float speck(int salt = 0) const { return chance(x_, y_, 100 + salt); }
  float cloud(int across, int down) const {
    const auto knot = [&](int dx, int dy) {
      return chance((x_ * across / texture_size + dx) % across,
                    (y_ * down / texture_size + dy) % down, across + 32 * down);
    };
    const float u = static_cast<float>(x_ * across % texture_size) / texture_size;
    const float v = static_cast<float>(y_ * down % texture_size) / texture_size;
    return std::lerp(std::lerp(knot(0, 0), knot(1, 0), u), std::lerp(knot(0, 1), knot(1, 1), u), v);
  }
  int inset() const { return std::min({x_, y_, last - x_, last - y_}); }

  Stone stone() const {
    const int size = recipe_.size;
    const float pitch = texture_size / static_cast<float>(size);
    Stone found;
    std::array<float, 2> nearest{1e3F, 1e3F};
    for (int i = 0; i < 9; ++i) {
      const int column = x_ * size / texture_size + i % 3 - 1;
      const int row = y_ * size / texture_size + i / 3 - 1;
      const auto own = [&](int salt) { return chance(wrap(column, size), wrap(row, size), salt); };
      const float dx =
          (static_cast<float>(column) + 0.5F + 0.8F * own(1)) * pitch - static_cast<float>(x_);
      const float dy =
          (static_cast<float>(row) + 0.5F + 0.8F * own(2)) * pitch - static_cast<float>(y_);
      const float distance = std::hypot(dx, dy);
      if (distance < nearest[0]) {
        found = {.chance = own(3), .lit = (dx + dy) / pitch};
      }
      nearest = {std::min(nearest[0], distance),
                 std::min(nearest[1], std::max(nearest[0], distance))};
    }
    found.from_edge = nearest[1] - nearest[0];
    return found;
  }

  Tone cobbles() const {
    const Stone found = stone();
    const float gap = 2.7F / static_cast<float>(recipe_.size);
    return found.from_edge < gap ? 0.14F + 0.2F * speck()
                                 : 0.6F + 0.38F * found.chance + 0.3F * found.lit + 0.12F * speck();
  }

  Tone facets() const {
    const Stone found = stone();
    return found.from_edge < 0.7F ? 0.85F : 0.45F + 0.55F * found.chance + 0.3F * found.lit;
  }

  Tone fringe() const {
    const int length = 9 + static_cast<int>(std::lround(2.6F * chance(x_, 0) + 2 * cloud(4, 1)));
    if (y_ >= length) {
      return {};
    }
    return y_ == length - 1 ? 0.1F : 0.6F + 0.7F * speck();
  }

  Tone rings() const {
    if (inset() == 0) {
      return {};
    }
    const float dx = std::abs(static_cast<float>(x_) - 7.5F);
    const float dy = std::abs(static_cast<float>(y_) - 7.5F);
    const auto ring = static_cast<int>(0.65F * std::max(dx, dy) + 0.35F * std::hypot(dx, dy));
    return (ring % 2 == 0 ? 0.3F : 0.75F) + 0.2F * speck();
  }

  Tone leaves() const {
    const float tone = 0.5F + 0.9F * cloud(8, 8) + 0.55F * speck();
    return tone < 0.16F ? Tone() : tone;
  }

  Tone planks() const {
    const int board = y_ / 4;
    const int joint = (board * 9 + 3) % texture_size;
    if (y_ % 4 == 3) {
      return 0.08F + 0.15F * speck();
    }
    return (x_ == joint ? 0.3F : 0.66F) + 0.25F * chance(board, 0) + 0.35F * cloud(3, 16) +
           (y_ % 4 == 0 ? 0.1F : 0);
  }

  // The first colour is the mortar's.
  Tone bricks() const {
    const int height = std::max(texture_size / recipe_.size, 2);
    const int width = 2 * height;
    const int along = (x_ + y_ / height % 2 * height) % texture_size;
    if (y_ % height == height - 1 || along % width == width - 1) {
      return 0.0F;
    }
    const bool bevel = y_ % height == 0 || along % width == 0;
    return std::max(
        0.66F + 0.3F * chance(along / width, y_ / height) + 0.18F * speck() + (bevel ? 0.18F : 0),
        0.5F);
  }

  Tone tiles() const {
    const int along = (x_ + y_ / 4 % 2 * 2) % texture_size;
    const float overlap = y_ % 4 == 0 ? -0.35F : 0.07F * static_cast<float>(y_ % 4);
    return 0.5F + overlap + (along % 4 == 3 ? -0.22F : 0) + 0.25F * chance(along / 4, y_ / 4);
  }

  Tone pane() const {
    if (inset() == 0) {
      return 1.0F;
    }
    const bool gleam = inset() > 1 && (x_ + y_ == 7 || x_ + y_ == 10 || x_ + y_ == 24);
    return gleam ? 0.5F : 0.0F;
  }

  Tone lamp() const {
    if (inset() == 0 || x_ == 5 || x_ == 10) {
      return inset() == 0 ? 0.0F : 0.17F;
    }
    return 1.15F - std::hypot(static_cast<float>(x_) - 7.5F, static_cast<float>(y_) - 7.5F) / 14;
  }

  const TextureRecipe& recipe_;
  int x_;
  int y_;
};

// A few distinct shades read as pixel art; a smooth ramp reads as blur.
Rgba colour_of(const std::vector<std::uint32_t>& colours, float tone) {
  constexpr float shades = 6;
  const float place = std::round(std::clamp(tone, 0.0F, 1.0F) * shades) / shades *
                      static_cast<float>(colours.size() - 1);
  const std::size_t low = std::min(static_cast<std::size_t>(place), colours.size() - 2);
  const auto channel = [&](int shift) {
    const auto level = [&](std::size_t index) {
      return static_cast<float>(colours[index] >> shift & 0xFF);
    };
    return static_cast<std::uint8_t>(
        std::lround(std::lerp(level(low), level(low + 1), place - static_cast<float>(low))));
  };
  return {channel(24), channel(16), channel(8), channel(0)};
}

Rgba paint_texel(const Content& content, const TextureRecipe& recipe, int x, int y) {
  for (const TextureRecipe* layer :
       {&recipe, recipe.base ? &content.textures[*recipe.base] : &recipe}) {
    if (const Tone tone = Texel(*layer, x, y).tone()) {
      return colour_of(layer->colours, *tone);
    }
  }
  Rgba hole = colour_of(recipe.colours, 0);  // coloured, so that filtering leaves no dark rim
  hole.a = 0;
  return hole;
}

}  // namespace

std::vector<Image> paint_textures(const Content& content) {
  std::vector<Image> textures;
  for (const TextureRecipe& recipe : content.textures) {
    Image& image = textures.emplace_back(texture_size, texture_size);
    for (int i = 0; i < texture_size * texture_size; ++i) {
      image.pixels[i] = paint_texel(content, recipe, i % texture_size, i / texture_size);
    }
  }
  return textures;
}

}  // namespace terrapin::game
