#include "render/device.hpp"

namespace terrapin::render {

Device::Device(std::shared_ptr<Instance> instance, const GpuOffer& offer)
    : physical(offer.physical),
      properties(offer.properties),
      name(offer.properties.deviceName),
      has_anisotropy(offer.features.samplerAnisotropy == VK_TRUE && !is_software()),
      has_statistics(offer.features.pipelineStatisticsQuery == VK_TRUE),
      queue_family(offer.queue_family),
      instance_(std::move(instance)) {
  vkGetPhysicalDeviceMemoryProperties(physical, &memory);
  VkPhysicalDeviceVulkan13Features features13{
      .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_FEATURES,
      .synchronization2 = VK_TRUE,
      .dynamicRendering = VK_TRUE};
  VkPhysicalDeviceVulkan12Features features12{
      .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES,
      .pNext = &features13,
      .timelineSemaphore = VK_TRUE};
  const VkPhysicalDeviceFeatures features{
      .dualSrcBlend = VK_TRUE,
      .multiDrawIndirect = VK_TRUE,
      .drawIndirectFirstInstance = VK_TRUE,
      .depthClamp = VK_TRUE,
      .samplerAnisotropy = has_anisotropy ? VK_TRUE : VK_FALSE,
      .pipelineStatisticsQuery = offer.features.pipelineStatisticsQuery};
  const float priority = 1;
  const VkDeviceQueueCreateInfo queue_info{.sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                           .queueFamilyIndex = queue_family,
                                           .queueCount = 1,
                                           .pQueuePriorities = &priority};
  const char* swapchain = VK_KHR_SWAPCHAIN_EXTENSION_NAME;
  const VkDeviceCreateInfo info{.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                                .pNext = &features12,
                                .queueCreateInfoCount = 1,
                                .pQueueCreateInfos = &queue_info,
                                .enabledExtensionCount = surface() != VK_NULL_HANDLE ? 1U : 0U,
                                .ppEnabledExtensionNames = &swapchain,
                                .pEnabledFeatures = &features};
  VkDevice device = VK_NULL_HANDLE;
  check(vkCreateDevice(physical, &info, nullptr, &device), "start the GPU");
  device_.reset(device);
  vkGetDeviceQueue(device, queue_family, 0, &queue);
}

}  // namespace terrapin::render
