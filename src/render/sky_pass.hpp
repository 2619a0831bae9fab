#pragma once

#include "render/scene.hpp"
#include "render/shaders.hpp"

namespace terrapin::render {

/// Fills what solid terrain left empty.
class SkyPass {
 public:
  explicit SkyPass(const Scene& scene)
      : scene_(scene),
        layout_(make_layout(scene.gpu.device, {scene.layout()})),
        pipeline_(scene.pipeline(layout_, {.vertex_shader = embedded::sky_vert(),
                                           .fragment_shader = embedded::sky_frag(),
                                           .depth = Depth::test,
                                           .cull_back = false})) {}

  void draw(const Frame& frame) const {
    if (!frame.coverage) {
      scene_.bind(pipeline_, layout_);
      vkCmdDraw(scene_.gpu.commands(), 3, 1, 0, 0);
    }
  }

 private:
  const Scene& scene_;
  Owned<VkPipelineLayout> layout_;
  Owned<VkPipeline> pipeline_;
};

}  // namespace terrapin::render
