#pragma once

#include "render/scene.hpp"
#include "render/shaders.hpp"

namespace terrapin::render {

/// Shades the solid picture behind its edges, by its own depth.
class AmbientOcclusionPass {
 public:
  AmbientOcclusionPass(const Scene& scene, VkDescriptorSetLayout targets, const Formats& formats)
      : scene_(scene),
        layout_(make_layout(scene.gpu.device, {scene.layout(), targets})),
        pipeline_(make_pipeline(scene.gpu.device, layout_, formats,
                                {.vertex_shader = embedded::screen_vert(),
                                 .fragment_shader = embedded::ambient_occlusion_frag(),
                                 .depth = Depth::ignore,
                                 .blend = Blend::veil,
                                 .cull_back = false})) {}

  void draw(VkDescriptorSet targets) const {
    scene_.bind(pipeline_, layout_);
    scene_.bind_set(layout_, 1, targets);
    scene_.gpu.draw_triangle();
  }

 private:
  const Scene& scene_;
  Owned<VkPipelineLayout> layout_;
  Owned<VkPipeline> pipeline_;
};

}  // namespace terrapin::render
