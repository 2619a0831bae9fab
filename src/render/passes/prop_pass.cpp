#include "render/passes/prop_pass.hpp"

#include "render/shaders.hpp"

namespace terrapin::render {
namespace {

struct PropInstance {
  std::array<vec4, 3> axes;  // w: the position, from the eye
  vec4 light;
  glm::vec3 gloss_glow_layer;
  Colour tint;
};

constexpr std::array<VkVertexInputAttributeDescription, 10> prop_attributes{{
    {0, 0, VK_FORMAT_R32G32B32_SFLOAT, offsetof(ModelVertex, position)},
    {1, 1, VK_FORMAT_R32G32B32A32_SFLOAT, 0},
    {2, 1, VK_FORMAT_R32G32B32A32_SFLOAT, sizeof(vec4)},
    {3, 1, VK_FORMAT_R32G32B32A32_SFLOAT, 2 * sizeof(vec4)},
    {4, 1, VK_FORMAT_R32G32B32_SFLOAT, offsetof(PropInstance, gloss_glow_layer)},
    {5, 0, VK_FORMAT_R32G32_SFLOAT, offsetof(ModelVertex, uv)},
    {6, 0, VK_FORMAT_R8G8B8A8_UNORM, offsetof(ModelVertex, colour)},
    {7, 1, VK_FORMAT_R32G32B32A32_SFLOAT, offsetof(PropInstance, light)},

    {8, 0, VK_FORMAT_R32G32B32_SFLOAT, offsetof(ModelVertex, normal)},
    {9, 1, VK_FORMAT_R8G8B8A8_UNORM, offsetof(PropInstance, tint)},
}};

}  // namespace

PropPass::PropPass(const Scene& scene, VkDescriptorSetLayout targets, const Formats& formats)
    : scene_(scene),
      layout_(make_layout(scene.gpu.device, {scene.layout(), scene.textures.layout(), targets})) {
  const VkVertexInputBindingDescription binding{0, sizeof(ModelVertex),
                                                VK_VERTEX_INPUT_RATE_VERTEX};
  pipeline_ = make_pipeline(scene.gpu.device, layout_, formats,
                            {.vertex_shader = embedded::prop_vert(),
                             .fragment_shader = embedded::prop_frag(),
                             .binding = binding,
                             .instance_stride = sizeof(PropInstance),
                             .attributes = prop_attributes});
  if (formats.effects != Effects::low) {
    caster_ = make_pipeline(scene.gpu.device, layout_, {.depth = shadow_format},
                            {.vertex_shader = embedded::prop_caster_vert(),
                             .binding = binding,
                             .instance_stride = sizeof(PropInstance),
                             .attributes = std::span(prop_attributes).first(5),
                             .cull_back = false,
                             .clamp_depth = true});
  }
}

void PropPass::begin_frame(const Frame& frame) {
  if (frame.props.empty()) {
    return;
  }
  instances_ = scene_.gpu.transient(frame.props.size() * sizeof(PropInstance));
  std::ranges::transform(frame.props, instances_.as<PropInstance>().begin(), [&](const Prop& prop) {
    const glm::vec3 at(prop.position - frame.camera.position);
    return PropInstance{
        {vec4(prop.axes[0], at.x), vec4(prop.axes[1], at.y), vec4(prop.axes[2], at.z)},
        prop.light / 15.0F,
        {prop.gloss, prop.glow, static_cast<int>(prop.layer)},
        prop.tint};
  });
}

void PropPass::draw_runs(const Frame& frame) const {
  VkCommandBuffer commands = scene_.gpu.commands();
  for (std::uint32_t first = 0, end = 0; first < frame.props.size(); first = end) {
    while (end < frame.props.size() && frame.props[end].model == frame.props[first].model &&
           frame.props[end].skin == frame.props[first].skin) {
      ++end;
    }
    const Models::Model& model = scene_.models[frame.props[first].model];
    const std::array<VkBuffer, 2> buffers{model.vertices.handle, instances_.buffer};
    const std::array<VkDeviceSize, 2> offsets{0, instances_.offset};
    scene_.bind_set(layout_, 1, scene_.textures.set(frame.props[first].skin.value_or(model.skin)));
    vkCmdBindVertexBuffers(commands, 0, 2, buffers.data(), offsets.data());
    vkCmdBindIndexBuffer(commands, model.indices.handle, 0, VK_INDEX_TYPE_UINT32);
    scene_.gpu.draw({model.index_count, end - first, 0, 0, first});
  }
}

void PropPass::draw(const Frame& frame, VkDescriptorSet targets) const {
  if (!frame.props.empty()) {
    scene_.bind(pipeline_, layout_);
    scene_.bind_set(layout_, 2, targets);
    draw_runs(frame);
  }
}

void PropPass::cast(const Frame& frame, int cascade) const {
  if (!frame.props.empty()) {
    scene_.bind_caster(caster_, layout_, cascade);
    draw_runs(frame);
  }
}

}  // namespace terrapin::render
