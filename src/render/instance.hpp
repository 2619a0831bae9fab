// The connection to Vulkan, with the window's surface and the validation layer's complaints.
#pragma once

#include <memory>
#include <mutex>
#include <string>
#include <string_view>

#include "render/vulkan.hpp"
#include "terrapin/render/renderer.hpp"

namespace terrapin::render {

class Instance {
 public:
  Instance(const std::optional<WindowSurface>& window, bool validate);

  VkInstance handle() const { return instance_.get(); }
  /// Null without a window.
  VkSurfaceKHR surface() const { return surface_; }

  /// Throws what validation has reported since the last call.
  void check_validation();

 private:
  struct Destroy {
    void operator()(VkInstance instance) const { vkDestroyInstance(instance, nullptr); }
  };

  void create_instance(std::vector<const char*> extensions, bool validate);
  void listen_to_validation();

  std::mutex complaints_mutex_;
  std::string complaints_;
  std::unique_ptr<VkInstance_T, Destroy> instance_;
  Owned<VkDebugUtilsMessengerEXT, VkInstance> messenger_;
  Owned<VkSurfaceKHR, VkInstance> surface_;
};

/// Says what to install.
Failure no_driver(std::string_view why);

}  // namespace terrapin::render
