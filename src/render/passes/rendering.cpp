#include "render/passes/rendering.hpp"

#include "render/resources.hpp"

namespace terrapin::render {

void Rendering::begin(VkCommandBuffer commands) const {
  const VkRenderingAttachmentInfo colours{.sType = VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO,
                                          .imageView = colour,
                                          .imageLayout = use::colour.layout,
                                          .resolveMode = resolved_colour != VK_NULL_HANDLE
                                                             ? VK_RESOLVE_MODE_AVERAGE_BIT
                                                             : VK_RESOLVE_MODE_NONE,
                                          .resolveImageView = resolved_colour,
                                          .resolveImageLayout = use::colour.layout,
                                          .loadOp = load,
                                          .storeOp = store,
                                          .clearValue = {.color = {{1, 0, 1, 1}}}};
  const VkRenderingAttachmentInfo depths{
      .sType = VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO,
      .imageView = depth,
      .imageLayout = depth_is_read_only ? use::drawing.layout : use::depth.layout,
      .resolveMode =
          resolved_depth != VK_NULL_HANDLE ? VK_RESOLVE_MODE_SAMPLE_ZERO_BIT : VK_RESOLVE_MODE_NONE,
      .resolveImageView = resolved_depth,
      .resolveImageLayout = use::depth.layout,
      .loadOp = load,
      .storeOp = depth_is_read_only ? VK_ATTACHMENT_STORE_OP_NONE : store};
  const VkRenderingInfo info{.sType = VK_STRUCTURE_TYPE_RENDERING_INFO,
                             .renderArea = {{}, extent},
                             .layerCount = 1,
                             .colorAttachmentCount = colour != VK_NULL_HANDLE ? 1U : 0U,
                             .pColorAttachments = &colours,
                             .pDepthAttachment = depth != VK_NULL_HANDLE ? &depths : nullptr};
  const VkViewport viewport{
      0, 0, static_cast<float>(extent.width), static_cast<float>(extent.height), 0, 1};
  vkCmdBeginRendering(commands, &info);
  vkCmdSetViewport(commands, 0, 1, &viewport);
  vkCmdSetScissor(commands, 0, 1, &info.renderArea);
}

}  // namespace terrapin::render
