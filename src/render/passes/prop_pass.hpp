#pragma once

#include "render/scene.hpp"

namespace terrapin::render {

/// Models, into the picture and into shadow maps.
class PropPass {
 public:
  PropPass(const Scene& scene, VkDescriptorSetLayout targets, const Formats& formats);

  void begin_frame(const Frame& frame);
  void draw(const Frame& frame, VkDescriptorSet targets) const;
  void cast(const Frame& frame, int cascade) const;

 private:
  void draw_runs(const Frame& frame) const;

  const Scene& scene_;
  Owned<VkPipelineLayout> layout_;
  Owned<VkPipeline> pipeline_;
  Owned<VkPipeline> caster_;
  Transient instances_;
};

}  // namespace terrapin::render
