#pragma once

#include <array>

#include "render/scene.hpp"
#include "render/shaders.hpp"

namespace terrapin::render {

class DecalPass {
 public:
  DecalPass(const Scene& scene, const Formats& formats)
      : scene_(scene),
        layout_(make_layout(scene.gpu.device, {scene.layout(), scene.textures.layout()})),
        pipeline_(make_pipeline(scene.gpu.device, layout_, formats,
                                {.vertex_shader = embedded::decal_vert(),
                                 .fragment_shader = embedded::decal_frag(),
                                 .depth = Depth::test,
                                 .blend = Blend::veil})) {}

  void draw(const Frame& frame) const {
    if (frame.decals.empty() || frame.coverage) {
      return;
    }
    scene_.bind(pipeline_, layout_);
    for (const Decal& decal : frame.decals) {
      const std::array placing{glm::vec4(decal.corner - frame.camera.position, decal.strength),
                               glm::vec4(decal.across, 0), glm::vec4(decal.down, 0)};
      scene_.bind_set(layout_, 1, scene_.textures.set(decal.texture));
      vkCmdPushConstants(scene_.gpu.commands(), layout_, VK_SHADER_STAGE_VERTEX_BIT, 0,
                         sizeof placing, placing.data());
      scene_.gpu.draw({6, 1, 0, 0, 0});
    }
  }

 private:
  const Scene& scene_;
  Owned<VkPipelineLayout> layout_;
  Owned<VkPipeline> pipeline_;
};

}  // namespace terrapin::render
