// Draws quads from the pool by indirect multi-draw: one command for each run of facing groups.
#pragma once

#include "render/quad_pool.hpp"
#include "render/scene.hpp"

namespace terrapin::render {

/// Chunks and far tiles have quads and shaders of their own.
enum class Range : std::uint8_t { near, far };

class TerrainPass {
 public:
  TerrainPass(const Scene& scene, const QuadPool& pool);

  /// Call once a frame, before the others.
  void begin_frame(const Frame& frame);
  /// Opaque or cut-out quads, nearest first.
  void draw_solid(const Frame& frame, Range range, Surface surface);
  /// Translucent and liquid quads, furthest first.
  void draw_blended(const Frame& frame, Range range);

 private:
  void bind(Range range, Surface surface) const;
  void add(const DrawItem& item, std::size_t index, Surface surface);
  void flush();

  const Scene& scene_;
  const QuadPool& pool_;
  Owned<VkPipelineLayout> layout_;
  std::array<std::array<Owned<VkPipeline>, 3>, 2> pipelines_;  // by range; opaque, cut-out, blended
  Transient origins_;
  std::vector<VkDrawIndexedIndirectCommand> draws_;
  std::uint32_t page_ = 0;  // that `draws_` are from
};

}  // namespace terrapin::render
