#include <cmath>

#include "content/paint/patterns.hpp"

namespace terrapin::content {
namespace {

float from_middle(int along) {
  return std::abs(static_cast<float>(along) - 7.5F);
}

Paint rings(const Texel& at) {
  if (at.inset() == 0) {
    return {};
  }
  const float dx = from_middle(at.u());
  const float dy = from_middle(at.v());
  const auto ring = static_cast<int>(0.65F * std::max(dx, dy) + 0.35F * std::hypot(dx, dy));
  return Stroke{(ring % 2 == 0 ? 0.3F : 0.75F) + 0.2F * at.speck()};
}

// Boards two blocks long, whose joints are staggered.
Stroke planks(const Texel& at) {
  const int row = at.y / 4;
  const int along =
      (at.x + row * 13 + static_cast<int>(8 * (at.chance(row, 0) + 0.5F))) % texture_size;
  if (at.y % 4 == 3) {
    return {0.12F + 0.15F * at.speck(), 0.15F};
  }
  if (along % 32 == 0) {
    return {0.26F, 0.3F};
  }
  const float grain = at.cloud(2, 16);
  return {
      0.66F + 0.3F * at.chance(row, along / 32, 1) + 0.33F * grain + (at.y % 4 == 0 ? 0.08F : 0),
      0.6F + 0.1F * grain};
}

// The first colour is the mortar's.
Stroke bricks(const Texel& at) {
  const int height = std::max(block_texels / at.recipe.size, 2);
  const int width = 2 * height;
  const int along = (at.x + at.y / height % 2 * height) % texture_size;
  if (at.y % height == height - 1 || along % width == width - 1) {
    return {0, 0.1F};
  }
  const bool bevel = at.y % height == 0 || along % width == 0;
  const float wear = at.cloud(4, 4);
  return {std::max(0.68F + 0.36F * at.chance(along / width, at.y / height) + 0.16F * at.speck() +
                       0.16F * wear + (bevel ? 0.15F : 0),
                   0.45F),
          0.75F + 0.25F * wear};
}

Stroke tiles(const Texel& at) {
  const int along = (at.x + at.y / 4 % 2 * 2) % texture_size;
  const float shape = (at.y % 4 == 0 ? -0.35F : 0.07F * static_cast<float>(at.y % 4)) +
                      (along % 4 == 3 ? -0.22F : 0);
  return {0.5F + shape + 0.32F * at.chance(along / 4, at.y / 4), 0.6F + shape};
}

Stroke thatch(const Texel& at) {
  const int down = (at.y + static_cast<int>(3 * (at.chance(at.x, 0) + 0.5F))) % 8;
  const float tone = 0.3F + 0.06F * static_cast<float>(down) + 0.6F * at.cloud(16, 2);
  return {tone, tone};
}

Stroke weave(const Texel& at) {
  const float tone = ((at.x / 2 + at.y) % 2 == 0 ? 0.68F : 0.32F) + 0.4F * at.speck();
  return {tone, 0.5F + 0.2F * tone};
}

Stroke panel(const Texel& at) {
  const int side = std::max(block_texels / at.recipe.size, 2);
  if (at.x % side == side - 1 || at.y % side == side - 1) {
    return {0.05F, 0.1F};
  }
  const bool bevel = at.x % side == 0 || at.y % side == 0;
  return {
      (bevel ? 0.92F : 0.62F) + 0.16F * at.chance(at.x / side, at.y / side) + 0.14F * at.speck(),
      0.7F};
}

Stroke checker(const Texel& at) {
  const int side = std::max(block_texels / at.recipe.size, 2);
  return {((at.x / side + at.y / side) % 2 == 0 ? 0.16F : 0.84F) + 0.25F * at.cloud(4, 4)};
}

// Posts and rails two blocks apart, and braces in every other storey.
Paint timber(const Texel& at) {
  const bool is_braced = at.y >= 32;
  const int across = at.x < 32 ? at.x : texture_size - 1 - at.x;
  const bool is_wood = (at.x + 1) % 32 < 2 || (at.y + 1) % 32 < 2 ||
                       (is_braced && std::abs(across - at.y % 32) <= 1);
  return is_wood ? Paint({0.5F + 0.6F * at.cloud(8, 8) + 0.2F * at.speck(), 0.95F}) : Paint();
}

// The first colour is the dark behind the books.
Paint shelves(const Texel& at) {
  if (at.u() == 0 || at.u() == block_texels - 1 || at.y % 8 == 0 || at.y % 8 == 7) {
    return {};
  }
  const int book = (at.x + 1) / 2;
  const float own = at.chance(book, at.y / 8) + 0.5F;
  if (own < 0.1F || static_cast<float>(at.y % 8) < 1.6F + 2.4F * at.chance(book, at.y / 8, 1)) {
    return Stroke{0, 0};
  }
  return Stroke{std::ceil(own * 6) / 6, at.x % 2 == 0 ? 0.4F : 0.5F};
}

Stroke ribs(const Texel& at) {
  const float tone = std::array{0.55F, 0.85F, 0.55F, 0.15F}[at.x % 4];
  return {tone + 0.2F * at.speck(), tone};
}

Stroke pane(const Texel& at) {
  const int diagonal = at.u() + at.v();
  const bool gleam = at.inset() > 1 && at.by_block(0) > 0.1F &&
                     (diagonal == 7 || diagonal == 10 || diagonal == 24);
  return {at.inset() == 0 ? 1 : 0.5F * static_cast<float>(gleam)};
}

// A frame round `size` sunken panels side by side.
Stroke door(const Texel& at) {
  const int pitch = 14 / at.recipe.size;
  const int across = (at.u() + pitch - 1) % pitch;
  const int inset =
      std::min({across - 1, pitch - 2 - across, at.v() - 2, 13 - at.v(), at.inset() - 2});
  const float grain = 0.25F * at.cloud(16, 2);
  if (inset < 0) {
    return {(at.inset() == 0 ? 0.45F : 0.7F) + grain, 0.9F};
  }
  return {(inset == 0 ? 0.15F : 0.55F) + grain, inset == 0 ? 0.2F : 0.45F};
}

Paint rungs(const Texel& at) {
  const bool is_rail = from_middle(at.u()) > 5;
  if (!is_rail && at.y % 4 > 1) {
    return {};
  }
  return Stroke{
      (is_rail ? 0.5F : 0.85F - 0.35F * static_cast<float>(at.y % 4)) + 0.25F * at.speck(),
      is_rail ? 0.9F : 0.6F};
}

// A stick in the first colour, and a flame through the others.
Stroke torch(const Texel& at) {
  return {at.v() > 6 ? 0 : 1 - 0.25F * static_cast<float>(at.v() - 4)};
}

Stroke lamp(const Texel& at) {
  if (at.inset() == 0 || at.u() == 5 || at.u() == 10) {
    return {at.inset() == 0 ? 0 : 0.17F, 0.9F};
  }
  return {1.15F - std::hypot(from_middle(at.u()), from_middle(at.v())) / 14};
}

// A diamond round an eye, in a frame whose corners make more diamonds with the next blocks'.
Stroke rosette(const Texel& at) {
  const auto ring = static_cast<int>(from_middle(at.u()) + from_middle(at.v()));
  const bool is_cut = ring == 3 || ring == 7 || ring == 12;
  const bool is_raised = ring < 2 || ring == 6 || ring > 12;
  const float plain = is_raised ? 1 : 0.5F;
  return {is_cut ? 0 : plain + 0.14F * at.speck(), is_cut ? 0.2F : 0.7F};
}

Paint drawing(const Texel& at) {
  const char mark = at.recipe.drawing[at.u() + block_texels * at.v()];
  const float tone =
      static_cast<float>(mark - '0') / static_cast<float>(at.recipe.colours.size() - 1);
  return mark == '.' ? Paint() : Stroke{tone, 0.3F + 0.4F * tone};
}

}  // namespace

Paint paint_crafted(const Texel& at) {
  switch (at.recipe.pattern) {
    case Pattern::rings:
      return rings(at);
    case Pattern::planks:
      return planks(at);
    case Pattern::bricks:
      return bricks(at);
    case Pattern::tiles:
      return tiles(at);
    case Pattern::thatch:
      return thatch(at);
    case Pattern::weave:
      return weave(at);
    case Pattern::panel:
      return panel(at);
    case Pattern::checker:
      return checker(at);
    case Pattern::timber:
      return timber(at);
    case Pattern::shelves:
      return shelves(at);
    case Pattern::ribs:
      return ribs(at);
    case Pattern::door:
      return door(at);
    case Pattern::rungs:
      return rungs(at);
    case Pattern::torch:
      return torch(at);
    case Pattern::pane:
      return pane(at);
    case Pattern::rosette:
      return rosette(at);
    case Pattern::drawing:
      return drawing(at);
    default:
      return lamp(at);
  }
}

}  // namespace terrapin::content
