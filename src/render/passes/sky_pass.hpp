#pragma once

#include "render/scene.hpp"
#include "render/shaders.hpp"

namespace terrapin::render {

/// Fills what solid terrain left empty.
class SkyPass {
 public:
  SkyPass(const Scene& scene, const Formats& formats)
      : scene_(scene), layout_(make_layout(scene.gpu.device, {scene.layout()})) {
    for (std::uint32_t variant = 0; variant < pipelines_.size(); ++variant) {
      pipelines_[variant] = make_pipeline(scene.gpu.device, layout_, formats,
                                          {.vertex_shader = embedded::sky_vert(),
                                           .fragment_shader = embedded::sky_frag(),
                                           .variant = variant,
                                           .depth = Depth::test,
                                           .cull_back = false});
    }
  }

  void draw(const Frame& frame) const {
    if (!frame.coverage) {
      const Atmosphere& sky = frame.atmosphere;
      scene_.bind(pipelines_[(sky.night > 0 ? 1 : 0) + (sky.depth_metres > 0 ? 2 : 0)], layout_);
      scene_.gpu.draw_triangle();
    }
  }

 private:
  const Scene& scene_;
  Owned<VkPipelineLayout> layout_;
  std::array<Owned<VkPipeline>, 4> pipelines_;  // 1 adds the moon and stars, and 2 a liquid
};

}  // namespace terrapin::render
