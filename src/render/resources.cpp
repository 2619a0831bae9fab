#include "render/resources.hpp"

namespace terrapin::render {
namespace {

Owned<VkDeviceMemory> allocate(const Device& device, const VkMemoryRequirements& needs, Home home) {
  constexpr VkMemoryPropertyFlags mappable =
      VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT;
  const VkMemoryPropertyFlags required =
      home == Home::gpu ? VkMemoryPropertyFlags{VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT} : mappable;
  const VkMemoryPropertyFlags preferred =
      home == Home::readback ? required | VK_MEMORY_PROPERTY_HOST_CACHED_BIT : required;
  for (const VkMemoryPropertyFlags flags : {preferred, required}) {
    for (std::uint32_t type = 0; type < device.memory.memoryTypeCount; ++type) {
      if ((needs.memoryTypeBits >> type & 1) != 0 &&
          (device.memory.memoryTypes[type].propertyFlags & flags) == flags) {
        return make(device.handle(), vkAllocateMemory, vkFreeMemory,
                    {.sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO,
                     .allocationSize = needs.size,
                     .memoryTypeIndex = type});
      }
    }
  }
  throw Failure("the GPU has no memory of a suitable type");
}

VkImageSubresourceRange all_of(bool is_depth) {
  return {is_depth ? VK_IMAGE_ASPECT_DEPTH_BIT : VK_IMAGE_ASPECT_COLOR_BIT, 0,
          VK_REMAINING_MIP_LEVELS, 0, VK_REMAINING_ARRAY_LAYERS};
}

}  // namespace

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
