#pragma once

#include "render/scene.hpp"

namespace terrapin::render {

/// Marches the blobs of each figure within the box around them, for the eye and for the light.
class FigurePass {
 public:
  FigurePass(const Scene& scene, VkDescriptorSetLayout targets, const Formats& formats);

  void begin_frame(const Frame& frame);
  void draw(const Frame& frame, VkDescriptorSet targets) const;
  void cast(const Frame& frame, int cascade) const;

 private:
  void draw_boxes(const Frame& frame) const;

  const Scene& scene_;
  SetFamily sets_;
  std::array<Buffer, Gpu::slot_count> blobs_;
  std::array<VkDescriptorSet, Gpu::slot_count> blob_sets_{};
  Owned<VkPipelineLayout> layout_;
  Owned<VkPipeline> pipeline_;
  Owned<VkPipeline> caster_;
  Transient instances_;
  int slot_ = 0;
};

}  // namespace terrapin::render
