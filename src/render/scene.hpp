// What every pass shares: the frame's uniforms, the blocks' materials, the maps of tints and noise.
#pragma once

#include "render/descriptors.hpp"
#include "render/game_textures.hpp"
#include "render/materials.hpp"
#include "render/models.hpp"
#include "render/passes/cascades.hpp"
#include "render/pipeline.hpp"
#include "render/tint_map.hpp"

namespace terrapin::render {

class Scene {
 public:
  Scene(Gpu& scene_gpu, VkFormat format, const RendererConfig& config);

  VkDescriptorSetLayout layout() const { return sets_.layout(); }

  /// Call outside rendering.
  void begin_frame(const Frame& frame, Effects effects, VkExtent2D extent);
  /// Binds a pipeline, with the scene as set 0 and six indices for each four vertices.
  void bind(VkPipeline pipeline, VkPipelineLayout pipeline_layout) const;
  /// The same, for drawing into a cascade.
  void bind_caster(VkPipeline pipeline, VkPipelineLayout pipeline_layout, int cascade) const;
  void bind_set(VkPipelineLayout pipeline_layout, std::uint32_t number, VkDescriptorSet set) const;

  Gpu& gpu;
  const VkFormat screen_format;
  TintMap tints;
  GameTextures textures{gpu};
  Models models{gpu, textures};
  Cascades cascades;

 private:
  SetFamily sets_;
  Materials materials_;
  Texture noise_;
  Buffer quad_indices_;
  Owned<VkSampler> crisp_;
  Owned<VkSampler> smooth_;
  Owned<VkSampler> rough_;
  Owned<VkSampler> wrapping_;
  std::array<Buffer, Gpu::slot_count> uniforms_;
  std::array<std::array<VkDescriptorSet, 2>, Gpu::slot_count>
      frame_sets_{};  // without effects, with
  VkDescriptorSet current_ = VK_NULL_HANDLE;
};

/// A cell's corner, from the corner of the eye's cell. Whole numbers are exact in floats, so
/// neighbouring meshes meet exactly however far out they are.
inline glm::vec4 from_eye_cell(BlockPos cell, BlockPos eye, int cell_metres = 1) {
  return {corner_of(cell) - corner_of(eye), cell_metres};
}

}  // namespace terrapin::render
