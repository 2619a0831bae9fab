#include <cmath>

#include "content/paint/patterns.hpp"
#include "terrapin/base/hash.hpp"

namespace terrapin::content {
namespace {

int wrap(int value, int period) {
  return (value + period) % period;
}

Stroke plain(float tone, float relief) {
  return {tone, 0.5F + relief * (tone - 0.5F)};
}

// Plates that break off in steps, each catching the light along its upper edge.
Stroke rock(const Texel& at) {
  const auto plate = [&](int y) {
    const Texel there{at.recipe, at.x, wrap(y, texture_size)};
    return std::round(3.4F * (there.cloud(2, 5) + 0.45F * there.cloud(5, 8))) / 3.4F;
  };
  const float here = plate(at.y);
  return {0.5F + 0.34F * here + 0.4F * (here - plate(at.y - 1)) + 0.2F * at.speck(),
          0.5F + 0.6F * here};
}

Stroke cobbles(const Texel& at) {
  const Texel::Stone stone = at.stone(at.recipe.size);
  const float gap = 2.7F / static_cast<float>(at.recipe.size);
  const float height = std::min(0.1F + stone.from_edge / 3.5F, 1.0F);
  return {stone.from_edge < gap
              ? 0.14F + 0.2F * at.speck()
              : 0.6F + 0.4F * stone.chance + 0.26F * stone.lit + 0.12F * at.speck(),
          height};
}

Stroke facets(const Texel& at) {
  const Texel::Stone stone = at.stone(at.recipe.size);
  return {stone.from_edge < 0.7F ? 0.85F : 0.45F + 0.55F * stone.chance + 0.3F * stone.lit,
          0.5F + stone.lit * stone.chance * 2};
}

// Sprays of leaves, each lighter above, with gaps between them.
Paint leaves(const Texel& at) {
  const Texel::Stone spray = at.stone(4);
  if (spray.from_edge < 0.75F && at.cloud(5, 5) + 0.35F * at.speck(1) > 0.1F) {
    return {};
  }
  return Stroke{0.6F + 0.38F * spray.chance + 0.4F * spray.lit - 0.075F * spray.from_middle +
                    0.26F * at.speck(),
                0.9F - 0.2F * spray.from_middle};
}

Paint fringe(const Texel& at) {
  const int length = 4 * at.recipe.size +
                     static_cast<int>(std::lround(3.2F * at.chance(at.x, at.y / block_texels)));
  if (at.v() >= length) {
    return {};
  }
  return at.v() == length - 1 ? Stroke{0.12F, 0.7F}
                              : Stroke{0.62F - 0.022F * static_cast<float>(at.v()) +
                                           0.5F * at.cloud(16, 5) + 0.3F * at.speck(),
                                       0.8F};
}

// Petals, pebbles or fallen leaves, two texels a side, each in one of the colours.
Paint flecks(const Texel& at) {
  const auto own = [&](int salt) { return at.chance(at.x / 4, at.y / 4, salt) + 0.5F; };
  const int dx = at.x % 4 - static_cast<int>(3 * own(1));
  const int dy = at.y % 4 - static_cast<int>(3 * own(2));
  const bool covers =
      dx >= 0 && dx < 2 && dy >= 0 && dy < 2 && dx + dy + static_cast<int>(2 * own(5)) < 3;
  if (!covers || own(3) > static_cast<float>(at.recipe.size) / 11 * (1 + 1.6F * at.by_block(0))) {
    return {};
  }
  const auto last = static_cast<float>(at.recipe.colours.size() - 1);
  return Stroke{std::round(own(4) * last) / last, 0.8F};
}

Paint nuggets(const Texel& at, int size, float radius) {
  const Texel::Stone nugget = at.stone(size);
  if (nugget.from_middle > radius * (1 + 0.9F * nugget.chance) + 0.6F * at.speck()) {
    return {};
  }
  return Stroke{0.5F + 1.1F * nugget.lit + 0.3F * at.speck(1), 0.95F};
}

// Blades that lean away from the middle. `size` is how tall: 4 fills the block.
Paint blades(const Texel& at) {
  const auto up = static_cast<float>(block_texels - 1 - at.v());
  const float tallest = 3.5F * static_cast<float>(at.recipe.size) * (0.85F + 0.5F * at.by_block(0));
  for (int blade = 0; blade < 7; ++blade) {
    const float root = 7.5F + 1.5F * static_cast<float>(blade - 3) + 3 * at.by_block(1) +
                       1.5F * at.by_block(10 + blade);
    const float lean = 0.9F * static_cast<float>(blade - 3) * up * up / (tallest * tallest);
    const float height = tallest * (0.78F + 0.6F * at.by_block(20 + blade) -
                                    0.06F * static_cast<float>(std::abs(blade - 3)));
    if (up < height && std::abs(root + lean - static_cast<float>(at.u())) < 0.55F) {
      return Stroke{0.25F + 0.7F * up / tallest + 0.3F * at.by_block(30 + blade)};
    }
  }
  return {};
}

// Three stems in the first colour, with petals in the second round an eye of the third.
Paint blooms(const Texel& at) {
  Paint stem;
  for (int flower = 0; flower < 3; ++flower) {
    const int dx =
        at.u() - (3 + 4 * flower + static_cast<int>(2.9F * (at.by_block(flower) + 0.5F)));
    const int dy = at.v() - (5 + static_cast<int>(6.9F * (at.by_block(5 + flower) + 0.5F)));
    if (std::abs(dx) + std::abs(dy) <= 1) {
      return Stroke{dx == 0 && dy == 0 ? 1 : 0.5F};
    }
    stem = (dx == 0 && dy > 0) || (dy == 4 && dx == 1 - 2 * (flower % 2)) ? Paint(Stroke{0}) : stem;
  }
  return stem;
}

// A stem, under three tufts of leaves.
Paint sapling(const Texel& at) {
  constexpr std::array<std::array<float, 3>, 3> tufts{
      {{7.5F, 5, 3.3F}, {4, 9, 2.4F}, {11, 9.5F, 2.4F}}};
  for (const auto& [x, y, radius] : tufts) {
    const float down = static_cast<float>(at.v()) - y;
    if (std::hypot(static_cast<float>(at.u()) - x, down) < radius + 1.4F * at.speck()) {
      return Stroke{std::max(0.75F - 0.07F * down + 0.3F * at.speck(1), 0.5F)};
    }
  }
  const bool is_wood = at.v() > 6 && (at.u() == 7 || at.u() == 8 ||
                                      (std::abs(2 * at.u() - 15) + 2 * at.v() == 27 && at.v() > 9));
  return is_wood ? Paint(Stroke{0}) : Paint();
}

// Dark plates, with the last colours between them.
Paint cracks(const Texel& at) {
  const Texel::Stone plate = at.stone(at.recipe.size);
  const float heat = std::clamp(1.15F - plate.from_edge / 2.6F + 0.5F * at.cloud(1, 1), 0.0F, 1.0F);
  return Stroke{heat + 0.2F * at.speck(), 1 - heat};
}

Paint swirl(const Texel& at) {
  return Stroke{0.5F + 0.42F * std::sin(17 * at.cloud(1, 1) + 3 * at.cloud(2, 2)) +
                0.15F * at.speck()};
}

// Three stems that wind upward from block to block, with leaves on alternate sides.
Paint creepers(const Texel& at) {
  for (int stem = 0; stem < 3; ++stem) {
    const int down = (at.v() + 5 * stem) % block_texels;
    const int aside = at.u() - (3 + 4 * stem + (down < block_texels / 2 ? 1 : 0));
    const int side = down / 4 % 2 == 0 ? 1 : -1;
    if (aside == 0) {
      return Stroke{0.2F + 0.2F * at.speck()};
    }
    if (aside * side > 0 && aside * side <= 2 && down % 4 < 3 && at.speck(stem + 1) < 0.35F) {
      return Stroke{0.85F - 0.15F * static_cast<float>(down % 4) + 0.3F * at.speck()};
    }
  }
  return {};
}

// Stalks that fan out from the root, and are feathered.
Paint fronds(const Texel& at) {
  const float across = static_cast<float>(at.u()) - 7.5F;
  const auto up = static_cast<float>(block_texels - at.v());
  const float reach = std::hypot(across * 1.3F, up) / (11.5F + 4 * at.by_block(0));
  const float between = std::abs(
      std::remainder(std::atan2(across, up) * (1.9F - 0.4F * reach) + 0.4F * at.by_block(1), 1.0F));
  const float width = (at.u() + at.v()) % 2 == 0 ? 0.3F : 0.12F;
  return reach < 1 && between < width * (1.4F - reach) + 0.05F
             ? Paint(Stroke{0.2F + 0.75F * reach + 0.2F * at.speck()})
             : Paint();
}

}  // namespace

float Texel::chance(int a, int b, int salt) const {
  return unit_float(mix(recipe.seed + static_cast<std::uint64_t>(a + (b << 10) + (salt << 20)))) -
         0.5F;
}

float Texel::cloud(int across, int down) const {
  const auto knot = [&](int dx, int dy) {
    return chance((x * across / block_texels + dx) % (across * texture_blocks),
                  (y * down / block_texels + dy) % (down * texture_blocks),
                  300 + across + 17 * down);
  };
  const float s = static_cast<float>(x * across % block_texels) / block_texels;
  const float t = static_cast<float>(y * down % block_texels) / block_texels;
  return std::lerp(std::lerp(knot(0, 0), knot(1, 0), s), std::lerp(knot(0, 1), knot(1, 1), s), t);
}

Texel::Stone Texel::stone(int size) const {
  const float pitch = block_texels / static_cast<float>(size);
  Stone found{.from_middle = 1e3F};
  float second = 1e3F;
  for (int i = 0; i < 9; ++i) {
    const int column = x * size / block_texels + i % 3 - 1;
    const int row = y * size / block_texels + i / 3 - 1;
    const auto own = [&](int salt) {
      return chance(wrap(column, size * texture_blocks), wrap(row, size * texture_blocks), salt);
    };
    const float dx =
        (static_cast<float>(column) + 0.5F + 0.8F * own(1)) * pitch - static_cast<float>(x);
    const float dy =
        (static_cast<float>(row) + 0.5F + 0.8F * own(2)) * pitch - static_cast<float>(y);
    const float distance = std::sqrt(dx * dx + dy * dy);
    second = std::min(second, std::max(found.from_middle, distance));
    if (distance < found.from_middle) {
      found = {.chance = own(3), .from_middle = distance, .lit = (dx + dy) / pitch};
    }
  }
  found.from_edge = second - found.from_middle;
  return found;
}

Paint paint_natural(const Texel& at) {
  switch (at.recipe.pattern) {
    case Pattern::turf:
      return plain(0.5F + 0.5F * at.cloud(8, 8) + 0.6F * at.speck(), 0.5F);
    case Pattern::rock:
      return rock(at);
    case Pattern::layers:
      return plain(0.5F + 0.6F * at.cloud(1, 8) + 0.3F * at.cloud(3, 16) + 0.2F * at.speck(), 0.7F);
    case Pattern::veins:
      return plain(std::min(0.2F + 11 * std::abs(at.cloud(1, 1) + 0.3F * at.cloud(3, 3)), 0.8F) +
                       0.2F * at.speck(),
                   0.1F);
    case Pattern::cobbles:
      return cobbles(at);
    case Pattern::ripples:
      return plain(0.5F + 0.8F * at.cloud(1, 1) + 0.5F * at.cloud(3, 3) + 0.2F * at.cloud(6, 6), 0);
    case Pattern::bark:
      return plain(0.5F + 0.7F * at.cloud(8, 1) + 0.4F * at.cloud(16, 3) + 0.2F * at.speck(), 1);
    case Pattern::dashes:
      return at.cloud(3, 16) > 0.32F ? Stroke{0.1F, 0.3F}
                                     : plain(0.8F + 0.5F * at.cloud(2, 8), 0.3F);
    case Pattern::leaves:
      return leaves(at);
    case Pattern::fringe:
      return fringe(at);
    case Pattern::patches:
      return at.cloud(2, 2) + 0.3F * at.speck() > 0.06F ? Paint({0.5F + at.speck(1), 0.85F})
                                                        : Paint();
    case Pattern::flecks:
      return flecks(at);
    case Pattern::ore:
      return nuggets(at, 3, 2.2F);
    case Pattern::spots:
      return nuggets(at, 1, 2.8F);
    case Pattern::blades:
      return blades(at);
    case Pattern::blooms:
      return blooms(at);
    case Pattern::sapling:
      return sapling(at);
    case Pattern::cracks:
      return cracks(at);
    case Pattern::swirl:
      return swirl(at);
    case Pattern::creepers:
      return creepers(at);
    case Pattern::fronds:
      return fronds(at);
    case Pattern::facets:
      return facets(at);
    default:
      return plain(0.5F + 0.35F * at.cloud(4, 4) + 0.75F * at.speck(), 0.3F);
  }
}

}  // namespace terrapin::content
