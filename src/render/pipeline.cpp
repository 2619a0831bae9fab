#include "render/pipeline.hpp"

#include <array>

namespace terrapin::render {
namespace {

Owned<VkShaderModule> make_module(const Device& device, std::string_view code) {
  return make(device.handle(), vkCreateShaderModule, vkDestroyShaderModule,
              {.sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
               .codeSize = code.size(),
               .pCode = reinterpret_cast<const std::uint32_t*>(code.data())});
}

VkBool32 flag(bool value) {
  return value ? VK_TRUE : VK_FALSE;
}

}  // namespace

Owned<VkPipelineLayout> make_layout(const Device& device,
                                    std::initializer_list<VkDescriptorSetLayout> sets) {
  const VkPushConstantRange push{VK_SHADER_STAGE_VERTEX_BIT, 0, 12 * sizeof(float)};
  return make(device.handle(), vkCreatePipelineLayout, vkDestroyPipelineLayout,
              {.sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
               .setLayoutCount = count_of(sets),
               .pSetLayouts = sets.begin(),
               .pushConstantRangeCount = 1,
               .pPushConstantRanges = &push});
}

Owned<VkPipeline> make_pipeline(const Device& device, VkPipelineLayout layout,
                                const Formats& formats, const PipelineSpec& spec) {
  const Owned<VkShaderModule> vertex = make_module(device, spec.vertex_shader);
  const Owned<VkShaderModule> fragment = spec.fragment_shader.empty()
                                             ? Owned<VkShaderModule>()
                                             : make_module(device, spec.fragment_shader);
  const std::array constants{spec.variant, static_cast<std::uint32_t>(formats.effects)};
  const std::array<VkSpecializationMapEntry, 2> entries{{{0, 0, 4}, {1, 4, 4}}};
  const VkSpecializationInfo variant{count_of(entries), entries.data(), sizeof constants,
                                     constants.data()};
  const std::uint32_t colour_count = formats.colour == VK_FORMAT_UNDEFINED ? 0 : 1;
  const auto stage = [&](VkShaderStageFlagBits which, VkShaderModule code) {
    return VkPipelineShaderStageCreateInfo{VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
                                           nullptr,
                                           0,
                                           which,
                                           code,
                                           "main",
                                           &variant};
  };
  const std::array stages{stage(VK_SHADER_STAGE_VERTEX_BIT, vertex),
                          stage(VK_SHADER_STAGE_FRAGMENT_BIT, fragment)};

  const std::array bindings{
      spec.binding,
      VkVertexInputBindingDescription{1, spec.instance_stride, VK_VERTEX_INPUT_RATE_INSTANCE}};
  const VkPipelineVertexInputStateCreateInfo input{
      .sType = VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO,
      .vertexBindingDescriptionCount =
          (spec.attributes.empty() ? 0U : 1U) + (spec.instance_stride > 0 ? 1U : 0U),
      .pVertexBindingDescriptions = bindings.data(),
      .vertexAttributeDescriptionCount = count_of(spec.attributes),
      .pVertexAttributeDescriptions = spec.attributes.data()};
  const VkPipelineInputAssemblyStateCreateInfo assembly{
      .sType = VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
      .topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST};
  const VkPipelineViewportStateCreateInfo viewport{
      .sType = VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO,
      .viewportCount = 1,
      .scissorCount = 1};
  const VkPipelineRasterizationStateCreateInfo raster{
      .sType = VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO,
      .depthClampEnable = flag(spec.clamp_depth),
      .cullMode = spec.cull_back ? VK_CULL_MODE_BACK_BIT : VK_CULL_MODE_NONE,
      .frontFace = VK_FRONT_FACE_COUNTER_CLOCKWISE,
      .lineWidth = 1};
  const VkPipelineMultisampleStateCreateInfo samples{
      .sType = VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
      .rasterizationSamples = formats.samples};
  const VkPipelineDepthStencilStateCreateInfo depth{
      .sType = VK_STRUCTURE_TYPE_PIPELINE_DEPTH_STENCIL_STATE_CREATE_INFO,
      .depthTestEnable = flag(spec.depth != Depth::ignore),
      .depthWriteEnable = flag(spec.depth == Depth::write),
      .depthCompareOp = VK_COMPARE_OP_GREATER_OR_EQUAL};
  const VkPipelineColorBlendAttachmentState over{
      flag(spec.blend != Blend::none),
      spec.blend == Blend::veil ? VK_BLEND_FACTOR_ONE : VK_BLEND_FACTOR_SRC_ALPHA,
      spec.blend == Blend::veil ? VK_BLEND_FACTOR_SRC1_COLOR : VK_BLEND_FACTOR_ONE_MINUS_SRC_ALPHA,
      VK_BLEND_OP_ADD,
      VK_BLEND_FACTOR_ZERO,
      VK_BLEND_FACTOR_ONE,
      VK_BLEND_OP_ADD,
      VK_COLOR_COMPONENT_R_BIT | VK_COLOR_COMPONENT_G_BIT | VK_COLOR_COMPONENT_B_BIT |
          VK_COLOR_COMPONENT_A_BIT};
  const VkPipelineColorBlendStateCreateInfo blend{
      .sType = VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO,
      .attachmentCount = colour_count,
      .pAttachments = &over};
  const std::array changing{VK_DYNAMIC_STATE_VIEWPORT, VK_DYNAMIC_STATE_SCISSOR};
  const VkPipelineDynamicStateCreateInfo dynamic{
      .sType = VK_STRUCTURE_TYPE_PIPELINE_DYNAMIC_STATE_CREATE_INFO,
      .dynamicStateCount = count_of(changing),
      .pDynamicStates = changing.data()};
  const VkPipelineRenderingCreateInfo attachments{
      .sType = VK_STRUCTURE_TYPE_PIPELINE_RENDERING_CREATE_INFO,
      .colorAttachmentCount = colour_count,
      .pColorAttachmentFormats = &formats.colour,
      .depthAttachmentFormat = formats.depth};
  const VkGraphicsPipelineCreateInfo info{.sType = VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
                                          .pNext = &attachments,
                                          .stageCount = spec.fragment_shader.empty() ? 1U : 2U,
                                          .pStages = stages.data(),
                                          .pVertexInputState = &input,
                                          .pInputAssemblyState = &assembly,
                                          .pViewportState = &viewport,
                                          .pRasterizationState = &raster,
                                          .pMultisampleState = &samples,
                                          .pDepthStencilState = &depth,
                                          .pColorBlendState = &blend,
                                          .pDynamicState = &dynamic,
                                          .layout = layout};
  VkPipeline pipeline = VK_NULL_HANDLE;
  check(vkCreateGraphicsPipelines(device, device.pipeline_cache, 1, &info, nullptr, &pipeline),
        "build a pipeline");
  return {device, pipeline, vkDestroyPipeline};
}

}  // namespace terrapin::render
