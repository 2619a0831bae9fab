// All that one picture is drawn from. It borrows, and is read only during the call that draws it.
#pragma once

#include <cstdint>
#include <glm/mat3x3.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>
#include <optional>
#include <span>

#include "terrapin/base/image.hpp"
#include "terrapin/mesh/camera.hpp"
#include "terrapin/mesh/draw_list.hpp"
#include "terrapin/mesh/model_mesh.hpp"
#include "terrapin/render/atmosphere.hpp"

namespace terrapin {

/// `low` draws straight to the screen, for a software driver. `medium` adds shadows, antialiasing,
/// bloom, relief, reflections and heaped clouds; `high` does them more finely.
enum class Effects : std::uint8_t { low, medium, high };

using TextureId = std::uint32_t;
using ModelId = std::uint32_t;

/// The world's light at a thing: red, green, blue and sky, each 0..15.
using LightLevels = glm::vec4;

/// Where a thing is drawn. `hands` lie over the whole world and `held` over those, so that neither
/// sinks into a wall; they cast no shadow. What is `unseen` only casts one.
enum class Layer : std::uint8_t { world, hands, held, unseen };

/// One showing of a model. Those of one model that lie together in a frame's list are one draw.
struct Prop {
  ModelId model = 0;
  glm::dvec3 position{0};
  glm::mat3 axes{1};  ///< A rotation, times one scale if it is to be lit rightly.
  LightLevels light{0, 0, 0, 15};
  Colour tint = 0xFFFFFF;
  float gloss = 0;  ///< These two are 0..1.
  float glow = 0;
  Layer layer = Layer::world;
  std::optional<TextureId> skin{};  ///< In place of the model's own.
};

/// Blobs, ray-marched. It hides and is hidden, and casts a shadow, as a prop does.
struct Figure {
  static constexpr std::size_t most_blobs_a_frame = 8192;

  std::span<const Blob> blobs{};
  glm::dvec3 position{0};
  glm::mat3 axes{1};  ///< A rotation.
  LightLevels light{0, 0, 0, 15};
  Layer layer = Layer::world;
};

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

  std::span<const Vertex> vertices{};
  std::span<const std::uint32_t> indices{};
  std::span<const Batch> batches{};
};

/// A picture laid on a surface, such as writing. It stains what is behind it, as ink does, so it
/// takes that surface's light and shadows.
struct Decal {
  TextureId texture = 0;
  glm::dvec3 corner{0};       ///< Of the picture's top left.
  glm::vec3 across{1, 0, 0};  ///< Its edges, in metres.
  glm::vec3 down{0, -1, 0};
  float strength = 1;
};

/// Lines round the boxes of a cell, as BlockCursor::parts_at gives them.
struct Outline {
  BlockPos cell{};
  Parts parts{.count = 1};
};

/// A light that is carried. It falls off as a block's does, but nothing shades it.
struct Lamp {
  glm::dvec3 position{0};
  glm::vec3 levels{0};  ///< Red, green and blue, each 0..15.
};

struct Frame {
  int width = 1280;
  int height = 720;
  Camera camera{};
  std::span<const DrawItem> terrain{};
  std::span<const Caster> casters{};
  std::span<const Prop> props{};
  std::span<const Figure> figures{};
  std::span<const Decal> decals{};
  Atmosphere atmosphere;
  Lamp lamp;
  /// A change takes a moment.
  Effects effects = Effects::medium;
  std::optional<Outline> outline{};
  Overlay overlay;
  /// To find holes: all terrain grey on pure magenta, without effects.
  bool coverage = false;
  /// Far land takes a colour for its level of detail.
  bool tints_levels = false;
  /// The world is drawn at this share of the width and height, and stretched; the overlay stays
  /// sharp. A change waits for the GPU.
  double resolution = 1;
};

/// That colour, roughly, for a legend.
Rgba colour_of_level(int level);

}  // namespace terrapin
