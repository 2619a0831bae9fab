#include "render/resources.hpp"

namespace terrapin::render {
namespace {

// A heap may be full while another has room, as the small one that can be mapped often is.
Owned<VkDeviceMemory> allocate(const Device& device, const VkMemoryRequirements& needs, Home home) {
  VkResult result = VK_SUCCESS;
  for (const std::uint32_t type : rank_memory_types(device.memory, needs.memoryTypeBits, home)) {
    const VkMemoryAllocateInfo info{.sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO,
                                    .allocationSize = needs.size,
                                    .memoryTypeIndex = type};
    VkDeviceMemory memory = VK_NULL_HANDLE;
    result = vkAllocateMemory(device, &info, nullptr, &memory);
    if (result == VK_SUCCESS) {
      return {device, memory, vkFreeMemory};
    }
  }
  check(result, "allocate memory for drawing");
  throw Failure("the GPU has no memory of a suitable type");
}

VkImageSubresourceRange all_of(bool is_depth) {
  return {is_depth ? VK_IMAGE_ASPECT_DEPTH_BIT : VK_IMAGE_ASPECT_COLOR_BIT, 0,
          VK_REMAINING_MIP_LEVELS, 0, VK_REMAINING_ARRAY_LAYERS};
}

}  // namespace

std::vector<std::uint32_t> rank_memory_types(const VkPhysicalDeviceMemoryProperties& memory,
                                             std::uint32_t allowed, Home home) {
  constexpr VkMemoryPropertyFlags on_card = VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT;
  constexpr VkMemoryPropertyFlags cached = VK_MEMORY_PROPERTY_HOST_CACHED_BIT;
  constexpr VkMemoryPropertyFlags mappable =
      VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT;
  const VkMemoryPropertyFlags required = home == Home::gpu ? on_card : mappable;
  const VkMemoryPropertyFlags preferred =
      (home == Home::dynamic ? on_card : 0) | (home == Home::readback ? cached : 0);
  const auto has = [&](std::uint32_t type, VkMemoryPropertyFlags flags) {
    return (memory.memoryTypes[type].propertyFlags & flags) == flags;
  };
  std::vector<std::uint32_t> types;
  for (const bool is_preferred : {true, false}) {
    for (std::uint32_t type = 0; type < memory.memoryTypeCount; ++type) {
      // The later flags mark memory that needs a feature switched on.
      const bool is_plain =
          memory.memoryTypes[type].propertyFlags < VK_MEMORY_PROPERTY_LAZILY_ALLOCATED_BIT;
      if ((allowed >> type & 1) != 0 && is_plain && has(type, required) &&
          has(type, preferred) == is_preferred) {
        types.push_back(type);
      }
    }
  }
  return types;
}

Buffer::Buffer(const Device& device, std::size_t bytes, VkBufferUsageFlags usage, Home home)
    : handle(make(device.handle(), vkCreateBuffer, vkDestroyBuffer,
                  {.sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO, .size = bytes, .usage = usage})) {
  VkMemoryRequirements needs{};
  vkGetBufferMemoryRequirements(device, handle, &needs);
  memory = allocate(device, needs, home);
  check(vkBindBufferMemory(device, handle, memory, 0), "make a buffer");
  if (home != Home::gpu) {
    void* start = nullptr;
    check(vkMapMemory(device, memory, 0, VK_WHOLE_SIZE, 0, &start), "map a buffer");
    mapped = {static_cast<std::byte*>(start), bytes};
  }
}

Texture::Texture(const Device& device, const TextureShape& texture_shape)
    : shape(texture_shape),
      image(make(device.handle(), vkCreateImage, vkDestroyImage,
                 {.sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
                  .imageType = VK_IMAGE_TYPE_2D,
                  .format = shape.format,
                  .extent = {shape.extent.width, shape.extent.height, 1},
                  .mipLevels = shape.levels,
                  .arrayLayers = shape.layers,
                  .samples = shape.samples,
                  .usage = shape.usage})) {
  VkMemoryRequirements needs{};
  vkGetImageMemoryRequirements(device, image, &needs);
  memory = allocate(device, needs, Home::gpu);
  check(vkBindImageMemory(device, image, memory, 0), "make an image");
  view = make_view(device, image, shape.format);
}

Owned<VkImageView> make_view(const Device& device, VkImage image, VkFormat format,
                             std::optional<std::uint32_t> layer) {
  VkImageSubresourceRange range = all_of(format == depth_format || format == shadow_format);
  range.baseArrayLayer = layer.value_or(0);
  range.layerCount = layer ? 1 : range.layerCount;
  return make(device.handle(), vkCreateImageView, vkDestroyImageView,
              {.sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
               .image = image,
               .viewType = VK_IMAGE_VIEW_TYPE_2D_ARRAY,
               .format = format,
               .subresourceRange = range});
}

Owned<VkSampler> make_sampler(const Device& device, VkFilter filter, VkSamplerAddressMode beyond) {
  return make(device.handle(), vkCreateSampler, vkDestroySampler,
              {.sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO,
               .magFilter = filter,
               .minFilter = filter,
               .addressModeU = beyond,
               .addressModeV = beyond});
}

Owned<VkQueryPool> make_timestamps(const Device& device, std::uint32_t count) {
  return make(device.handle(), vkCreateQueryPool, vkDestroyQueryPool,
              {.sType = VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO,
               .queryType = VK_QUERY_TYPE_TIMESTAMP,
               .queryCount = count});
}

void barrier(VkCommandBuffer commands, Use before, Use after) {
  const VkMemoryBarrier2 memory{VK_STRUCTURE_TYPE_MEMORY_BARRIER_2,
                                nullptr,
                                before.stages,
                                before.access,
                                after.stages,
                                after.access};
  const VkDependencyInfo dependency{.sType = VK_STRUCTURE_TYPE_DEPENDENCY_INFO,
                                    .memoryBarrierCount = 1,
                                    .pMemoryBarriers = &memory};
  vkCmdPipelineBarrier2(commands, &dependency);
}

void barrier(VkCommandBuffer commands, VkImage image, Use before, Use after) {
  const VkImageMemoryBarrier2 transition{
      VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER_2,
      nullptr,
      before.stages,
      before.access,
      after.stages,
      after.access,
      before.layout,
      after.layout,
      VK_QUEUE_FAMILY_IGNORED,
      VK_QUEUE_FAMILY_IGNORED,
      image,
      all_of(before.layout == use::depth.layout || after.layout == use::depth.layout)};
  const VkDependencyInfo dependency{.sType = VK_STRUCTURE_TYPE_DEPENDENCY_INFO,
                                    .imageMemoryBarrierCount = 1,
                                    .pImageMemoryBarriers = &transition};
  vkCmdPipelineBarrier2(commands, &dependency);
}

}  // namespace terrapin::render
