// Preloaded into the program: its GPU is lost once the file that $LOSE_GPU names exists.
#include <dlfcn.h>
#include <unistd.h>
#include <vulkan/vulkan.h>

#include <cstdlib>

// NOLINTBEGIN(readability-identifier-naming): Vulkan's names
VkResult vkQueueSubmit2(VkQueue queue, uint32_t submitCount, const VkSubmitInfo2* pSubmits,
                        VkFence fence) {
  const char* file = std::getenv("LOSE_GPU");
  if (file != nullptr && access(file, F_OK) == 0) {
    return VK_ERROR_DEVICE_LOST;
  }
  return reinterpret_cast<PFN_vkQueueSubmit2>(dlsym(RTLD_NEXT, "vkQueueSubmit2"))(
      queue, submitCount, pSubmits, fence);
}
// NOLINTEND(readability-identifier-naming)
