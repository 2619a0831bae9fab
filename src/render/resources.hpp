// Buffers, images and barriers. Each resource has memory of its own: there are only a few.
#pragma once

#include <cstddef>
#include <span>

#include "render/device.hpp"

namespace terrapin::render {

/// Where memory lies. A `dynamic` buffer is written by the processor for each frame and then read
/// by many pixels, so it is on the card where that can be mapped.
enum class Home : std::uint8_t { gpu, upload, dynamic, readback };

/// Those of `allowed` that will do, best first.
std::vector<std::uint32_t> rank_memory_types(const VkPhysicalDeviceMemoryProperties& memory,
                                             std::uint32_t allowed, Home home);

struct Buffer {
  Buffer() = default;
  Buffer(const Device& device, std::size_t bytes, VkBufferUsageFlags usage, Home home);

  Owned<VkDeviceMemory> memory;
  Owned<VkBuffer> handle;
  std::span<std::byte> mapped;  ///< Empty on the GPU.
};

struct TextureShape {
  VkFormat format = VK_FORMAT_UNDEFINED;
  VkExtent2D extent{};
  VkImageUsageFlags usage = 0;
  std::uint32_t layers = 1;
  std::uint32_t levels = 1;
  VkSampleCountFlagBits samples = VK_SAMPLE_COUNT_1_BIT;
};

struct Texture {
  Texture() = default;
  Texture(const Device& device, const TextureShape& texture_shape);

  TextureShape shape;
  Owned<VkDeviceMemory> memory;
  Owned<VkImage> image;
  Owned<VkImageView> view;
};

inline constexpr VkFormat depth_format = VK_FORMAT_D32_SFLOAT;
inline constexpr VkFormat shadow_format = VK_FORMAT_D16_UNORM;
inline constexpr VkFormat light_format = VK_FORMAT_R16G16B16A16_SFLOAT;

/// Of every layer, or of one.
Owned<VkImageView> make_view(const Device& device, VkImage image, VkFormat format,
                             std::optional<std::uint32_t> layer = {});

/// Without mipmaps.
Owned<VkSampler> make_sampler(const Device& device, VkFilter filter,
                              VkSamplerAddressMode beyond = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE);

Owned<VkQueryPool> make_timestamps(const Device& device, std::uint32_t count);

/// How something is used on one side of a barrier.
struct Use {
  VkPipelineStageFlags2 stages = VK_PIPELINE_STAGE_2_NONE;
  VkAccessFlags2 access = VK_ACCESS_2_NONE;
  VkImageLayout layout = VK_IMAGE_LAYOUT_UNDEFINED;

  /// The same use, by contents that are no longer wanted.
  constexpr Use discarded() const { return {stages, access, VK_IMAGE_LAYOUT_UNDEFINED}; }
};

namespace use {
inline constexpr Use copy_target{VK_PIPELINE_STAGE_2_ALL_TRANSFER_BIT,
                                 VK_ACCESS_2_TRANSFER_WRITE_BIT,
                                 VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL};
inline constexpr Use copy_source{VK_PIPELINE_STAGE_2_ALL_TRANSFER_BIT,
                                 VK_ACCESS_2_TRANSFER_READ_BIT,
                                 VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL};
inline constexpr Use drawing{VK_PIPELINE_STAGE_2_ALL_GRAPHICS_BIT, VK_ACCESS_2_MEMORY_READ_BIT,
                             VK_IMAGE_LAYOUT_READ_ONLY_OPTIMAL};
inline constexpr Use colour{
    VK_PIPELINE_STAGE_2_COLOR_ATTACHMENT_OUTPUT_BIT,
    VK_ACCESS_2_COLOR_ATTACHMENT_READ_BIT | VK_ACCESS_2_COLOR_ATTACHMENT_WRITE_BIT,
    VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL};
inline constexpr Use depth{
    VK_PIPELINE_STAGE_2_EARLY_FRAGMENT_TESTS_BIT | VK_PIPELINE_STAGE_2_LATE_FRAGMENT_TESTS_BIT,
    VK_ACCESS_2_DEPTH_STENCIL_ATTACHMENT_READ_BIT | VK_ACCESS_2_DEPTH_STENCIL_ATTACHMENT_WRITE_BIT,
    VK_IMAGE_LAYOUT_DEPTH_STENCIL_ATTACHMENT_OPTIMAL};
/// Depth is resolved at the stage that colour is.
inline constexpr Use resolved_depth{colour.stages | depth.stages, colour.access | depth.access,
                                    depth.layout};
inline constexpr Use presenting{VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT, VK_ACCESS_2_NONE,
                                VK_IMAGE_LAYOUT_PRESENT_SRC_KHR};
inline constexpr Use anything{VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT,
                              VK_ACCESS_2_MEMORY_READ_BIT | VK_ACCESS_2_MEMORY_WRITE_BIT};
inline constexpr Use host_read{VK_PIPELINE_STAGE_2_HOST_BIT, VK_ACCESS_2_HOST_READ_BIT};
}  // namespace use

void barrier(VkCommandBuffer commands, Use before, Use after);
void barrier(VkCommandBuffer commands, VkImage image, Use before, Use after);

}  // namespace terrapin::render
