// What every pass shares: the frame's uniforms, the blocks' materials and textures, quad indices.
#pragma once

#include <glm/vec4.hpp>

#include "render/descriptors.hpp"
#include "render/gpu.hpp"
#include "render/pipeline.hpp"

namespace terrapin::render {

class Scene {
 public:
  /// The most that one draw may hold, so that indices fit 16 bits.
  static constexpr std::uint32_t max_quads_per_draw = 1 << 14;

  Scene(Gpu& scene_gpu, VkFormat format, const RendererConfig& config);

  VkDescriptorSetLayout layout() const { return sets_.layout(); }
  Owned<VkPipeline> pipeline(VkPipelineLayout pipeline_layout, const PipelineSpec& spec) const {
    return make_pipeline(gpu.device, pipeline_layout, colour_format, spec);
  }

  void begin_frame(const Frame& frame, VkExtent2D extent);
  /// Binds a pipeline, with the scene as set 0 and six indices for each four vertices.
  void bind(VkPipeline pipeline, VkPipelineLayout pipeline_layout) const;

  Gpu& gpu;
  const VkFormat colour_format;

 private:
  SetFamily sets_;
  Buffer materials_;
  Buffer far_colours_;
  Buffer quad_indices_;
  Texture textures_;
  Owned<VkSampler> sampler_;
  std::array<Buffer, Gpu::slot_count> uniforms_;
  std::array<VkDescriptorSet, Gpu::slot_count> frame_sets_{};
};

/// A cell's corner, from the corner of the eye's cell. Whole numbers are exact in floats, so
/// neighbouring meshes meet exactly however far out they are.
inline glm::vec4 from_eye_cell(BlockPos cell, BlockPos eye, int cell_metres = 1) {
  return {corner_of(cell) - corner_of(eye), cell_metres};
}

}  // namespace terrapin::render
