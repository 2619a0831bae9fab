#include "render/passes/figure_pass.hpp"

#include <glm/common.hpp>

#include "render/shaders.hpp"

namespace terrapin::render {
namespace {

// As blobs.glsl has it.
struct PlacedBlob {
  vec4 from;
  vec4 to;
  vec4 colour;
};

struct FigureInstance {
  vec4 corner;                // of its box, from the eye; w: its layer
  std::array<vec4, 3> edges;  // w: its first blob, and the one after its last
  vec4 light;
};

constexpr std::array<VkVertexInputAttributeDescription, 5> figure_attributes{{
    {0, 0, VK_FORMAT_R32G32B32A32_SFLOAT, 0},
    {1, 0, VK_FORMAT_R32G32B32A32_SFLOAT, sizeof(vec4)},
    {2, 0, VK_FORMAT_R32G32B32A32_SFLOAT, 2 * sizeof(vec4)},
    {3, 0, VK_FORMAT_R32G32B32A32_SFLOAT, 3 * sizeof(vec4)},
    {4, 0, VK_FORMAT_R32G32B32A32_SFLOAT, offsetof(FigureInstance, light)},
}};

}  // namespace

FigurePass::FigurePass(const Scene& scene, VkDescriptorSetLayout targets, const Formats& formats)
    : scene_(scene),
      sets_(scene.gpu.device, {VK_DESCRIPTOR_TYPE_STORAGE_BUFFER}),
      layout_(make_layout(scene.gpu.device, {scene.layout(), sets_.layout(), targets})) {
  for (int slot = 0; slot < Gpu::slot_count; ++slot) {
    blobs_[slot] = Buffer(scene.gpu.device, Figure::most_blobs_a_frame * sizeof(PlacedBlob),
                          VK_BUFFER_USAGE_STORAGE_BUFFER_BIT, Home::dynamic);
    blob_sets_[slot] = sets_.add({{blobs_[slot].handle}});
  }
  PipelineSpec spec{.vertex_shader = embedded::figure_vert(),
                    .fragment_shader = embedded::figure_frag(),
                    .binding = {0, sizeof(FigureInstance), VK_VERTEX_INPUT_RATE_INSTANCE},
                    .attributes = figure_attributes,
                    .cull_back = false};
  pipeline_ = make_pipeline(scene.gpu.device, layout_, formats, spec);
  if (formats.effects != Effects::low) {
    spec.fragment_shader = embedded::figure_caster_frag();
    spec.variant = 1;
    spec.clamp_depth = true;
    caster_ = make_pipeline(scene.gpu.device, layout_, {.depth = shadow_format}, spec);
  }
}

void FigurePass::begin_frame(const Frame& frame) {
  if (frame.figures.empty()) {
    return;
  }
  slot_ = scene_.gpu.slot();
  instances_ = scene_.gpu.transient(frame.figures.size() * sizeof(FigureInstance));
  const std::span placed = Transient{.bytes = blobs_[slot_].mapped}.as<PlacedBlob>();
  std::size_t next = 0;
  std::ranges::transform(
      frame.figures, instances_.as<FigureInstance>().begin(), [&](const Figure& figure) {
        const glm::vec3 origin(figure.position - frame.camera.position);
        const std::size_t first = next;
        glm::vec3 low = figure.blobs.empty() ? glm::vec3(0) : figure.blobs.front().from;
        glm::vec3 high = low;
        for (const Blob& blob : figure.blobs) {
          const glm::vec3 from = origin + figure.axes * blob.from;
          const glm::vec3 to = origin + figure.axes * blob.to;
          const glm::vec3 colour(blob.colour >> 16 & 255, blob.colour >> 8 & 255,
                                 blob.colour & 255);
          const float reach = std::max(blob.from_radius, blob.to_radius) + blob.blend / 2 + 0.01F;
          low = glm::min(low, glm::min(blob.from, blob.to) - reach);
          high = glm::max(high, glm::max(blob.from, blob.to) + reach);
          placed[next++] = {{from, blob.from_radius},
                            {to, blob.to_radius},
                            {colour / 255.0F, std::max(blob.blend, 1e-3F)}};
        }
        const glm::vec3 size = high - low;
        return FigureInstance{
            {origin + figure.axes * low, static_cast<int>(figure.layer)},
            {vec4(figure.axes[0] * size.x, first), vec4(figure.axes[1] * size.y, next),
             vec4(figure.axes[2] * size.z, 0)},
            figure.light / 15.0F};
      });
}

void FigurePass::draw_boxes(const Frame& frame) const {
  scene_.bind_set(layout_, 1, blob_sets_[slot_]);
  vkCmdBindVertexBuffers(scene_.gpu.commands(), 0, 1, &instances_.buffer, &instances_.offset);
  scene_.gpu.draw({6 * face_count, count_of(frame.figures), 0, 0, 0});
}

void FigurePass::draw(const Frame& frame, VkDescriptorSet targets) const {
  if (!frame.figures.empty()) {
    scene_.bind_caster(pipeline_, layout_, 0);  // the one vertex shader has the cascade's constants
    scene_.bind_set(layout_, 2, targets);
    draw_boxes(frame);
  }
}

void FigurePass::cast(const Frame& frame, int cascade) const {
  if (!frame.figures.empty()) {
    scene_.bind_caster(caster_, layout_, cascade);
    draw_boxes(frame);
  }
}

}  // namespace terrapin::render
