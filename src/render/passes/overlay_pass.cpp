#include "render/passes/overlay_pass.hpp"

#include <glm/common.hpp>

#include "render/shaders.hpp"

namespace terrapin::render {

OverlayPass::OverlayPass(const Scene& scene)
    : scene_(scene),
      layout_(make_layout(scene.gpu.device, {scene.layout(), scene.textures.layout()})) {
  using Vertex = Overlay::Vertex;
  constexpr std::array<VkVertexInputAttributeDescription, 3> attributes{{
      {0, 0, VK_FORMAT_R32G32_SFLOAT, offsetof(Vertex, position)},
      {1, 0, VK_FORMAT_R32G32_SFLOAT, offsetof(Vertex, uv)},
      {2, 0, VK_FORMAT_R8G8B8A8_UNORM, offsetof(Vertex, colour)},
  }};
  pipeline_ = make_pipeline(scene.gpu.device, layout_, {scene.screen_format},
                            {.vertex_shader = embedded::overlay_vert(),
                             .fragment_shader = embedded::overlay_frag(),
                             .binding = {0, sizeof(Vertex), VK_VERTEX_INPUT_RATE_VERTEX},
                             .attributes = attributes,
                             .depth = Depth::ignore,
                             .blend = Blend::alpha,
                             .cull_back = false});
}

void OverlayPass::draw(const Overlay& overlay, VkExtent2D extent) const {
  if (overlay.indices.empty()) {
    return;
  }
  VkCommandBuffer commands = scene_.gpu.commands();
  const Transient vertices = scene_.gpu.transient(std::as_bytes(overlay.vertices));
  const Transient indices = scene_.gpu.transient(std::as_bytes(overlay.indices));
  const glm::vec4 size(extent.width, extent.height, 0, 0);
  vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, pipeline_);
  vkCmdBindVertexBuffers(commands, 0, 1, &vertices.buffer, &vertices.offset);
  vkCmdBindIndexBuffer(commands, indices.buffer, indices.offset, VK_INDEX_TYPE_UINT32);
  vkCmdPushConstants(commands, layout_, VK_SHADER_STAGE_VERTEX_BIT, 0, sizeof size, &size);
  for (const Overlay::Batch& batch : overlay.batches) {
    const glm::ivec2 low = glm::clamp(batch.clip_min, glm::ivec2(0), glm::ivec2(size));
    const glm::uvec2 span(glm::clamp(batch.clip_max, low, glm::ivec2(size)) - low);
    const VkRect2D clip{{low.x, low.y}, {span.x, span.y}};
    vkCmdSetScissor(commands, 0, 1, &clip);
    scene_.bind_set(layout_, 1, scene_.textures.set(batch.texture));
    scene_.gpu.draw({batch.index_count, 1, batch.first_index, 0, 0});
  }
}

}  // namespace terrapin::render
