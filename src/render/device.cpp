#include "render/device.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <string_view>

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
    case VK_ERROR_EXTENSION_NOT_PRESENT:
      return "an extension is missing";
    default:
      return fmt::format("Vulkan error {}", static_cast<int>(result));
  }
}

Failure no_driver(std::string_view why) {
  return Failure(fmt::format(
      "no usable Vulkan 1.3 driver ({}). Install your graphics card's; on Debian and Ubuntu, `sudo "
      "apt install mesa-vulkan-drivers` covers AMD, Intel and machines without a GPU",
      why));
}

int preference(VkPhysicalDeviceType type) {
  switch (type) {
    case VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU:
      return 4;
    case VK_PHYSICAL_DEVICE_TYPE_INTEGRATED_GPU:
      return 3;
    case VK_PHYSICAL_DEVICE_TYPE_CPU:
      return 1;
    default:
      return 2;
  }
}

// A queue family that draws, and presents if there is a surface.
std::optional<std::uint32_t> find_queue_family(VkPhysicalDevice gpu, VkSurfaceKHR surface) {
  const auto families =
      list<VkQueueFamilyProperties>(vkGetPhysicalDeviceQueueFamilyProperties, gpu);
  for (std::uint32_t family = 0; family < families.size(); ++family) {
    VkBool32 presents = VK_TRUE;
    if (surface != VK_NULL_HANDLE) {
      vkGetPhysicalDeviceSurfaceSupportKHR(gpu, family, surface, &presents);
    }
    if ((families[family].queueFlags & VK_QUEUE_GRAPHICS_BIT) != 0 && presents == VK_TRUE) {
      return family;
    }
  }
  return std::nullopt;
}

}  // namespace

void check(VkResult result, const char* doing) {
  if (result < 0) {
    throw Failure(fmt::format("cannot {}: {}", doing, describe(result)), result);
  }
}

Device::Device(const std::optional<WindowSurface>& window, bool validate) {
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
  choose_gpu();
  create_device();
}

void Device::create_instance(std::vector<const char*> extensions, bool validate) {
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

void Device::listen_to_validation() {
  const auto hear = [](VkDebugUtilsMessageSeverityFlagBitsEXT, VkDebugUtilsMessageTypeFlagsEXT,
                       const VkDebugUtilsMessengerCallbackDataEXT* data, void* self) -> VkBool32 {
    auto& device = *static_cast<Device*>(self);
    const std::scoped_lock lock(device.complaints_mutex_);
    device.complaints_.append("\n").append(data->pMessage);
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

void Device::check_validation() {
  const std::scoped_lock lock(complaints_mutex_);
  if (!complaints_.empty()) {
    throw Failure("Vulkan validation failed:" + std::exchange(complaints_, {}));
  }
}

void Device::choose_gpu() {
  std::string refusal = "no device was found";
  for (VkPhysicalDevice gpu : list<VkPhysicalDevice>(vkEnumeratePhysicalDevices, instance_.get())) {
    VkPhysicalDeviceProperties offered{};
    VkPhysicalDeviceFeatures features{};
    vkGetPhysicalDeviceProperties(gpu, &offered);
    vkGetPhysicalDeviceFeatures(gpu, &features);
    const std::optional<std::uint32_t> family = find_queue_family(gpu, surface_);
    const std::string gpu_name = offered.deviceName;
    if (offered.apiVersion < VK_API_VERSION_1_3) {
      refusal = gpu_name + " has an older one";
    } else if (features.multiDrawIndirect == VK_FALSE ||
               features.drawIndirectFirstInstance == VK_FALSE) {
      refusal = gpu_name + " lacks indirect multi-draw";
    } else if (features.dualSrcBlend == VK_FALSE || features.depthClamp == VK_FALSE) {
      refusal = gpu_name + " lacks dual-source blending or depth clamping";
    } else if (!family) {
      refusal = gpu_name + " cannot draw to this window";
    } else if (physical == VK_NULL_HANDLE ||
               preference(offered.deviceType) > preference(properties.deviceType)) {
      physical = gpu;
      properties = offered;
      name = gpu_name;
      has_anisotropy = features.samplerAnisotropy == VK_TRUE && !is_software();
      queue_family = *family;
    }
  }
  if (physical == VK_NULL_HANDLE) {
    throw no_driver(refusal);
  }
  vkGetPhysicalDeviceMemoryProperties(physical, &memory);
}

void Device::create_device() {
  VkPhysicalDeviceVulkan13Features features13{
      .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_FEATURES,
      .synchronization2 = VK_TRUE,
      .dynamicRendering = VK_TRUE};
  VkPhysicalDeviceVulkan12Features features12{
      .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES,
      .pNext = &features13,
      .timelineSemaphore = VK_TRUE};
  const VkPhysicalDeviceFeatures features{.dualSrcBlend = VK_TRUE,
                                          .multiDrawIndirect = VK_TRUE,
                                          .drawIndirectFirstInstance = VK_TRUE,
                                          .depthClamp = VK_TRUE,
                                          .samplerAnisotropy = has_anisotropy ? VK_TRUE : VK_FALSE};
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
