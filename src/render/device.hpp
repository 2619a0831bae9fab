// The instance, the chosen GPU and its one queue.
#pragma once

#include <memory>
#include <mutex>
#include <string>

#include "render/vulkan.hpp"
#include "terrapin/render/renderer.hpp"

namespace terrapin::render {

class Device {
 public:
  Device(const std::optional<WindowSurface>& window, bool validate);

  operator VkDevice() const { return device_.get(); }
  VkDevice handle() const { return device_.get(); }
  VkSurfaceKHR surface() const { return surface_; }
  bool is_software() const { return properties.deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU; }

  /// Throws what validation has reported since the last call.
  void check_validation();

  VkPhysicalDevice physical = VK_NULL_HANDLE;
  VkPhysicalDeviceProperties properties{};
  VkPhysicalDeviceMemoryProperties memory{};
  std::string name;
  bool has_anisotropy = false;  ///< And can afford it.
  std::uint32_t queue_family = 0;
  VkQueue queue = VK_NULL_HANDLE;

 private:
  struct Destroy {
    void operator()(VkInstance instance) const { vkDestroyInstance(instance, nullptr); }
    void operator()(VkDevice device) const { vkDestroyDevice(device, nullptr); }
  };

  void create_instance(std::vector<const char*> extensions, bool validate);
  void listen_to_validation();
  void choose_gpu();
  void create_device();

  std::mutex complaints_mutex_;
  std::string complaints_;
  std::unique_ptr<VkInstance_T, Destroy> instance_;
  Owned<VkDebugUtilsMessengerEXT, VkInstance> messenger_;
  Owned<VkSurfaceKHR, VkInstance> surface_;
  std::unique_ptr<VkDevice_T, Destroy> device_;
};

}  // namespace terrapin::render
