// What a game tells the renderer of how its blocks look.
#pragma once

#include <array>
#include <functional>
#include <glm/vec3.hpp>
#include <span>

#include "terrapin/base/image.hpp"
#include "terrapin/voxel/generator.hpp"

namespace terrapin {

/// Grass and leaf tints colour only the texels that are green, so soil and petals keep their own.
enum class Tint : std::uint8_t { none, grass, leaves, water };

struct BlockTexture {
  Image colours;
  /// Empty, or one for each pixel, for relief: 1 stands a texel's width out from 0.
  std::vector<float> heights{};
  /// How many blocks lie across it: 1, 2, 4 or 8. With more, it repeats less often.
  int blocks = 1;
  /// Each block shows any of those, by chance, so that it never repeats.
  bool shuffled = false;
  Tint tint = Tint::none;
};

/// For grass, leaves and water: what their colours are multiplied by in linear light, 0 to 4.
using Tints = std::array<glm::vec3, 3>;

/// Gives the tints in the middle of each cell. The renderer calls it as the eye moves, with a
/// stride of 256 m and at most 256 cells, and blends between them.
using TintSource = std::function<void(const FarGrid&, std::span<Tints>)>;

}  // namespace terrapin
