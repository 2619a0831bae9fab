// A started GPU and its one queue.
#pragma once

#include "render/gpu_choice.hpp"

namespace terrapin::render {

class Device {
 public:
  Device(std::shared_ptr<Instance> instance, const GpuOffer& offer);

  operator VkDevice() const { return device_.get(); }
  VkDevice handle() const { return device_.get(); }
  VkSurfaceKHR surface() const { return instance_->surface(); }
  bool is_software() const { return properties.deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU; }
  bool has_timestamps() const { return properties.limits.timestampComputeAndGraphics == VK_TRUE; }

  /// Throws what validation has reported since the last call.
  void check_validation() const { instance_->check_validation(); }

  VkPhysicalDevice physical = VK_NULL_HANDLE;
  VkPhysicalDeviceProperties properties{};
  VkPhysicalDeviceMemoryProperties memory{};
  std::string name;
  bool has_anisotropy = false;  ///< And can afford it.
  bool has_statistics = false;
  std::uint32_t queue_family = 0;
  VkQueue queue = VK_NULL_HANDLE;
  VkPipelineCache pipeline_cache = VK_NULL_HANDLE;  ///< Set by a PipelineCache.

 private:
  struct Destroy {
    void operator()(VkDevice device) const { vkDestroyDevice(device, nullptr); }
  };

  std::shared_ptr<Instance> instance_;
  std::unique_ptr<VkDevice_T, Destroy> device_;
};

}  // namespace terrapin::render
