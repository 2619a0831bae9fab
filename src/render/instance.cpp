#include "render/instance.hpp"

#include <fmt/format.h>

namespace terrapin::render {
namespace {

std::string describe(VkResult result) {
  switch (result) {
    case VK_ERROR_OUT_OF_HOST_MEMORY:
      return "out of memory";
    case VK_ERROR_OUT_OF_DEVICE_MEMORY:
      return "out of GPU memory";
    case VK_ERROR_DEVICE_LOST:
      return "the GPU stopped answering";
    case VK_ERROR_SURFACE_LOST_KHR:
      return "the window is gone";
    case VK_ERROR_INCOMPATIBLE_DRIVER:
      return "none is installed";
    case VK_ERROR_INITIALIZATION_FAILED:
      return "its driver would not start";
    case VK_ERROR_EXTENSION_NOT_PRESENT:
      return "an extension is missing";
    default:
      return fmt::format("Vulkan error {}", static_cast<int>(result));
  }
}

}  // namespace

Failure no_driver(std::string_view why) {
  return Failure(fmt::format(
      "no usable Vulkan 1.3 driver ({}). Install your graphics card's; on Debian and Ubuntu, `sudo "
      "apt install mesa-vulkan-drivers` covers AMD, Intel and machines without a GPU",
      why));
}

void check(VkResult result, const char* doing) {
  if (result < 0) {
    const bool lacks_memory =
        result == VK_ERROR_OUT_OF_DEVICE_MEMORY || result == VK_ERROR_OUT_OF_HOST_MEMORY;
    throw Failure(fmt::format("cannot {}: {}", doing, describe(result)),
                  lacks_memory ? ErrorKind::out_of_memory : ErrorKind::gpu);
  }
}

Instance::Instance(const std::optional<WindowSurface>& window, bool validate) {
  create_instance(window ? window->instance_extensions : std::vector<const char*>(), validate);
  if (validate) {
    listen_to_validation();
  }
  if (window) {
    const Result<VkSurfaceKHR> surface = window->create(instance_.get());
    if (!surface) {
      throw Failure(surface.error().message);
    }
    surface_ = {instance_.get(), *surface, vkDestroySurfaceKHR};
  }
}

void Instance::create_instance(std::vector<const char*> extensions, bool validate) {
  const char* layer = "VK_LAYER_KHRONOS_validation";
  const VkValidationFeatureEnableEXT synchronization =
      VK_VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION_EXT;
  const VkValidationFeaturesEXT features{.sType = VK_STRUCTURE_TYPE_VALIDATION_FEATURES_EXT,
                                         .enabledValidationFeatureCount = 1,
                                         .pEnabledValidationFeatures = &synchronization};
  if (validate) {
    extensions.push_back(VK_EXT_DEBUG_UTILS_EXTENSION_NAME);
    extensions.push_back(VK_EXT_VALIDATION_FEATURES_EXTENSION_NAME);
  }
  const VkApplicationInfo application{.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO,
                                      .pEngineName = "Terrapin",
                                      .apiVersion = VK_API_VERSION_1_3};
  const VkInstanceCreateInfo info{.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
                                  .pNext = validate ? &features : nullptr,
                                  .pApplicationInfo = &application,
                                  .enabledLayerCount = validate ? 1U : 0U,
                                  .ppEnabledLayerNames = &layer,
                                  .enabledExtensionCount = count_of(extensions),
                                  .ppEnabledExtensionNames = extensions.data()};
  VkInstance instance = VK_NULL_HANDLE;
  const VkResult result = vkCreateInstance(&info, nullptr, &instance);
  if (result == VK_ERROR_LAYER_NOT_PRESENT) {
    throw Failure("validation needs Khronos's layer: install vulkan-validationlayers");
  }
  if (result != VK_SUCCESS) {
    throw no_driver(describe(result));
  }
  instance_.reset(instance);
}

void Instance::listen_to_validation() {
  const auto hear = [](VkDebugUtilsMessageSeverityFlagBitsEXT, VkDebugUtilsMessageTypeFlagsEXT,
                       const VkDebugUtilsMessengerCallbackDataEXT* data, void* self) -> VkBool32 {
    auto& own = *static_cast<Instance*>(self);
    const std::scoped_lock lock(own.complaints_mutex_);
    own.complaints_.append("\n").append(data->pMessage);
    return VK_FALSE;
  };
  const auto create = reinterpret_cast<PFN_vkCreateDebugUtilsMessengerEXT>(
      vkGetInstanceProcAddr(instance_.get(), "vkCreateDebugUtilsMessengerEXT"));
  const auto destroy = reinterpret_cast<PFN_vkDestroyDebugUtilsMessengerEXT>(
      vkGetInstanceProcAddr(instance_.get(), "vkDestroyDebugUtilsMessengerEXT"));
  messenger_ = make(instance_.get(), create, destroy,
                    {.sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_MESSENGER_CREATE_INFO_EXT,
                     .messageSeverity = VK_DEBUG_UTILS_MESSAGE_SEVERITY_WARNING_BIT_EXT |
                                        VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT,
                     .messageType = VK_DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT,
                     .pfnUserCallback = hear,
                     .pUserData = this});
}

void Instance::check_validation() {
  const std::scoped_lock lock(complaints_mutex_);
  if (!complaints_.empty()) {
    throw Failure("Vulkan validation failed:" + std::exchange(complaints_, {}));
  }
}

}  // namespace terrapin::render
