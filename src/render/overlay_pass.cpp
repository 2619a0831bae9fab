#include "render/overlay_pass.hpp"

#include <glm/common.hpp>

#include "render/shaders.hpp"
#include "render/textures.hpp"

namespace terrapin::render {

OverlayPass::OverlayPass(const Scene& scene)
    : scene_(scene),
      sets_(scene.gpu.device, {sampled}),
      sampler_(make_sampler(scene.gpu.device, VK_FILTER_LINEAR)),
      layout_(make_layout(scene.gpu.device, {scene.layout(), sets_.layout()})) {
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

TextureId OverlayPass::add_texture(const Image& image) {
  Texture texture = upload_texture(scene_.gpu, {&image, 1}, false, Texels::data);
  VkDescriptorSet set = sets_.add({{.view = texture.view, .sampler = sampler_}});
  textures_.push_back({std::move(texture), set});
  return count_of(textures_) - 1;
}

void OverlayPass::validate(const Overlay& overlay) const {
  for (const Overlay::Batch& batch : overlay.batches) {
    if (batch.texture >= textures_.size() ||
        std::size_t{batch.first_index} + batch.index_count > overlay.indices.size()) {
      throw Failure("an overlay batch names a texture or an index that does not exist");
    }
  }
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
    vkCmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, layout_, 1, 1,
                            &textures_[batch.texture].set, 0, nullptr);
    vkCmdDrawIndexed(commands, batch.index_count, 1, batch.first_index, 0, 0);
  }
}

}  // namespace terrapin::render
