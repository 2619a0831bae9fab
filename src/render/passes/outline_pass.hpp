#pragma once

#include "render/scene.hpp"
#include "render/shaders.hpp"

namespace terrapin::render {

/// Lines round the block that is aimed at.
class OutlinePass {
 public:
  OutlinePass(const Scene& scene, const Formats& formats)
      : scene_(scene),
        layout_(make_layout(scene.gpu.device, {scene.layout()})),
        pipeline_(make_pipeline(scene.gpu.device, layout_, formats,
                                {.vertex_shader = embedded::outline_vert(),
                                 .fragment_shader = embedded::outline_frag(),
                                 .depth = Depth::test,
                                 .blend = Blend::alpha})) {}

  void draw(const Frame& frame) const {
    if (!frame.outline) {
      return;
    }
    scene_.bind(pipeline_, layout_);
    const glm::vec4 origin = from_eye_cell(frame.outline->cell, cell_of(frame.camera.position));
    for (const ShapeBox& box : frame.outline->parts) {
      const std::array corners{origin + glm::vec4(box.low, 0), origin + glm::vec4(box.high, 0)};
      vkCmdPushConstants(scene_.gpu.commands(), layout_, VK_SHADER_STAGE_VERTEX_BIT, 0,
                         sizeof corners, corners.data());
      scene_.gpu.draw({6 * face_count, 1, 0, 0, 0});
    }
  }

 private:
  const Scene& scene_;
  Owned<VkPipelineLayout> layout_;
  Owned<VkPipeline> pipeline_;
};

}  // namespace terrapin::render
