#pragma once

#include "render/vulkan.hpp"

namespace terrapin::render {

/// One stretch of drawing. Depth is cleared to 0, and colour to magenta, which the sky covers.
struct Rendering {
  VkExtent2D extent{};
  VkAttachmentLoadOp load = VK_ATTACHMENT_LOAD_OP_LOAD;
  VkImageView colour = VK_NULL_HANDLE;
  VkImageView depth = VK_NULL_HANDLE;
  /// Where the samples of each pixel go at the end: their mean colour, and the first one's depth.
  VkImageView resolved_colour = VK_NULL_HANDLE;
  VkImageView resolved_depth = VK_NULL_HANDLE;
  bool depth_is_read_only = false;
  /// What becomes of `colour` and `depth` at the end. What they are resolved to is always kept.
  VkAttachmentStoreOp store = VK_ATTACHMENT_STORE_OP_STORE;

  /// vkCmdEndRendering ends it.
  void begin(VkCommandBuffer commands) const;
};

}  // namespace terrapin::render
