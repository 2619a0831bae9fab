#pragma once

#include "render/scene.hpp"
#include "render/shaders.hpp"

namespace terrapin::render {

/// Fills what solid terrain left empty.
class SkyPass {
 public:
  SkyPass(const Scene& scene, const Formats& formats)
      : scene_(scene), layout_(make_layout(scene.gpu.device, {scene.layout()})) {
    for (std::uint32_t night = 0; night < pipelines_.size(); ++night) {
      pipelines_[night] = make_pipeline(scene.gpu.device, layout_, formats,
                                        {.vertex_shader = embedded::sky_vert(),
                                         .fragment_shader = embedded::sky_frag(),
                                         .variant = night,
                                         .depth = Depth::test,
                                         .cull_back = false});
    }
  }

  void draw(const Frame& frame) const {
    if (!frame.coverage) {
      scene_.bind(pipelines_[frame.atmosphere.night > 0 ? 1 : 0], layout_);
      scene_.gpu.draw_triangle();
    }
  }

 private:
  const Scene& scene_;
  Owned<VkPipelineLayout> layout_;
  std::array<Owned<VkPipeline>, 2> pipelines_;  // by day, and with the moon and stars
};

}  // namespace terrapin::render
