#pragma once

#include "render/scene.hpp"
#include "render/shaders.hpp"

namespace terrapin::render {

/// Fills the screen with a finished picture of the world that is smaller.
class UpscalePass {
 public:
  explicit UpscalePass(const Scene& scene)
      : scene_(scene),
        sets_(scene.gpu.device, {sampled}),
        sampler_(make_sampler(scene.gpu.device, VK_FILTER_LINEAR)),
        layout_(make_layout(scene.gpu.device, {sets_.layout()})),
        pipeline_(make_pipeline(scene.gpu.device, layout_, {scene.screen_format},
                                {.vertex_shader = embedded::screen_vert(),
                                 .fragment_shader = embedded::upscale_frag(),
                                 .depth = Depth::ignore,
                                 .cull_back = false})) {}

  /// The picture must outlive its use here, and the GPU be idle.
  void set_picture(const Texture& picture) {
    sets_.clear();
    picture_ = sets_.add({{.view = picture.view, .sampler = sampler_}});
  }
  /// Call while rendering to the screen.
  void draw() const {
    vkCmdBindPipeline(scene_.gpu.commands(), VK_PIPELINE_BIND_POINT_GRAPHICS, pipeline_);
    scene_.bind_set(layout_, 0, picture_);
    scene_.gpu.draw_triangle();
  }

 private:
  const Scene& scene_;
  SetFamily sets_;
  Owned<VkSampler> sampler_;
  Owned<VkPipelineLayout> layout_;
  Owned<VkPipeline> pipeline_;
  VkDescriptorSet picture_ = VK_NULL_HANDLE;
};

}  // namespace terrapin::render
