// Preloaded into the program, it gives the real driver the faults that these variables ask for:
//   LOSE_GPU=FILE        the GPU is lost once that file exists
//   BROKEN_GPU=HOW       a discrete GPU is listed too, which is `old` or will not `start`
//   MOST_GPU_BYTES=FILE  no allocation is larger than the number in that file, if it exists
//   SUBOPTIMAL=FILE      every frame is suboptimal, and that file gets a byte for each swapchain
#include <dlfcn.h>
#include <unistd.h>
#include <vulkan/vulkan.h>

#include <cstdlib>
#include <cstring>
#include <fstream>
#include <string_view>

#define REAL(function) reinterpret_cast<PFN_##function>(dlsym(RTLD_NEXT, #function))

namespace {

int broken_gpu_handle = 0;
VkPhysicalDevice real_gpu = VK_NULL_HANDLE;

bool is_broken(VkPhysicalDevice gpu) {
  return static_cast<void*>(gpu) == &broken_gpu_handle;
}
VkPhysicalDevice behind(VkPhysicalDevice gpu) {
  return is_broken(gpu) ? real_gpu : gpu;
}
std::string_view variable(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

}  // namespace

// NOLINTBEGIN(readability-identifier-naming): Vulkan's names
VkResult vkEnumeratePhysicalDevices(VkInstance instance, uint32_t* pPhysicalDeviceCount,
                                    VkPhysicalDevice* pPhysicalDevices) {
  if (variable("BROKEN_GPU").empty()) {
    return REAL(vkEnumeratePhysicalDevices)(instance, pPhysicalDeviceCount, pPhysicalDevices);
  }
  uint32_t one = 1;
  REAL(vkEnumeratePhysicalDevices)(instance, &one, &real_gpu);
  *pPhysicalDeviceCount = 2;
  if (pPhysicalDevices != nullptr) {
    pPhysicalDevices[0] = real_gpu;
    pPhysicalDevices[1] = reinterpret_cast<VkPhysicalDevice>(&broken_gpu_handle);
  }
  return VK_SUCCESS;
}

void vkGetPhysicalDeviceProperties(VkPhysicalDevice physicalDevice,
                                   VkPhysicalDeviceProperties* pProperties) {
  REAL(vkGetPhysicalDeviceProperties)(behind(physicalDevice), pProperties);
  if (is_broken(physicalDevice)) {
    std::strcpy(pProperties->deviceName, "Acme 9000");
    pProperties->deviceType = VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU;
    pProperties->apiVersion =
        variable("BROKEN_GPU") == "old" ? VK_API_VERSION_1_2 : VK_API_VERSION_1_3;
  }
}

void vkGetPhysicalDeviceFeatures(VkPhysicalDevice physicalDevice,
                                 VkPhysicalDeviceFeatures* pFeatures) {
  REAL(vkGetPhysicalDeviceFeatures)(behind(physicalDevice), pFeatures);
}

void vkGetPhysicalDeviceMemoryProperties(VkPhysicalDevice physicalDevice,
                                         VkPhysicalDeviceMemoryProperties* pMemoryProperties) {
  REAL(vkGetPhysicalDeviceMemoryProperties)(behind(physicalDevice), pMemoryProperties);
}

void vkGetPhysicalDeviceQueueFamilyProperties(VkPhysicalDevice physicalDevice,
                                              uint32_t* pQueueFamilyPropertyCount,
                                              VkQueueFamilyProperties* pQueueFamilyProperties) {
  const auto real = REAL(vkGetPhysicalDeviceQueueFamilyProperties);
  real(behind(physicalDevice), pQueueFamilyPropertyCount, pQueueFamilyProperties);
}

VkResult vkGetPhysicalDeviceSurfaceSupportKHR(VkPhysicalDevice physicalDevice,
                                              uint32_t queueFamilyIndex, VkSurfaceKHR surface,
                                              VkBool32* pSupported) {
  return REAL(vkGetPhysicalDeviceSurfaceSupportKHR)(behind(physicalDevice), queueFamilyIndex,
                                                    surface, pSupported);
}

VkResult vkCreateDevice(VkPhysicalDevice physicalDevice, const VkDeviceCreateInfo* pCreateInfo,
                        const VkAllocationCallbacks* pAllocator, VkDevice* pDevice) {
  return is_broken(physicalDevice)
             ? VK_ERROR_INITIALIZATION_FAILED
             : REAL(vkCreateDevice)(physicalDevice, pCreateInfo, pAllocator, pDevice);
}

VkResult vkAllocateMemory(VkDevice device, const VkMemoryAllocateInfo* pAllocateInfo,
                          const VkAllocationCallbacks* pAllocator, VkDeviceMemory* pMemory) {
  VkDeviceSize most = 0;
  if (std::ifstream(std::string(variable("MOST_GPU_BYTES"))) >> most &&
      pAllocateInfo->allocationSize > most) {
    return VK_ERROR_OUT_OF_DEVICE_MEMORY;
  }
  return REAL(vkAllocateMemory)(device, pAllocateInfo, pAllocator, pMemory);
}

VkResult vkCreateSwapchainKHR(VkDevice device, const VkSwapchainCreateInfoKHR* pCreateInfo,
                              const VkAllocationCallbacks* pAllocator, VkSwapchainKHR* pSwapchain) {
  std::ofstream(std::string(variable("SUBOPTIMAL")), std::ios::app) << '.';
  return REAL(vkCreateSwapchainKHR)(device, pCreateInfo, pAllocator, pSwapchain);
}

VkResult vkQueuePresentKHR(VkQueue queue, const VkPresentInfoKHR* pPresentInfo) {
  const VkResult result = REAL(vkQueuePresentKHR)(queue, pPresentInfo);
  return result == VK_SUCCESS && !variable("SUBOPTIMAL").empty() ? VK_SUBOPTIMAL_KHR : result;
}

VkResult vkQueueSubmit2(VkQueue queue, uint32_t submitCount, const VkSubmitInfo2* pSubmits,
                        VkFence fence) {
  if (access(std::string(variable("LOSE_GPU")).c_str(), F_OK) == 0) {
    return VK_ERROR_DEVICE_LOST;
  }
  return REAL(vkQueueSubmit2)(queue, submitCount, pSubmits, fence);
}
// NOLINTEND(readability-identifier-naming)
