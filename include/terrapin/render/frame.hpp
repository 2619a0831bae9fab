// All that one picture is drawn from. It borrows, and is read only during the call that draws it.
#pragma once

#include <cstdint>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <optional>
#include <span>

#include "terrapin/mesh/camera.hpp"
#include "terrapin/mesh/draw_list.hpp"
#include "terrapin/render/image.hpp"

namespace terrapin {

/// Colours are in linear light. The defaults are a clear morning.
struct Atmosphere {
  glm::vec3 to_sun{0.48F, 0.8F, 0.36F};  ///< A unit vector.
  glm::vec3 sunlight{0.66F, 0.58F, 0.42F};
  glm::vec3 skylight{0.5F, 0.56F, 0.68F};
  glm::vec3 zenith{0.1F, 0.28F, 0.76F};
  glm::vec3 horizon{0.56F, 0.72F, 0.92F};
  /// Haze hides two thirds of what is this far away.
  float haze_metres = 10000;
  /// Land fades into the sky before this distance, so that it shows no edge.
  float view_metres = 16000;
  /// The eye is in water or worse: haze of the horizon's colour hides the sky too.
  bool submerged = false;
};

using TextureId = std::uint32_t;

/// Flat triangles over the picture, in pixels from its top left corner.
struct Overlay {
  struct Vertex {
    glm::vec2 position;
    glm::vec2 uv;
    Rgba colour;
  };
  struct Batch {
    TextureId texture = 0;
    std::uint32_t first_index = 0;
    std::uint32_t index_count = 0;
    glm::ivec2 clip_min{0};
    glm::ivec2 clip_max{1 << 20};
  };

  std::span<const Vertex> vertices;
  std::span<const std::uint32_t> indices;
  std::span<const Batch> batches;
};

struct Frame {
  int width = 1280;
  int height = 720;
  Camera camera;
  std::span<const DrawItem> terrain;
  Atmosphere atmosphere;
  std::optional<BlockPos> outline;
  Overlay overlay;
  /// To find holes: all terrain grey on pure magenta.
  bool coverage = false;
};

}  // namespace terrapin
