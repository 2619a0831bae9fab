#include "render/swapchain.hpp"

#include <algorithm>
#include <limits>

namespace terrapin::render {
namespace {

// A hidden window may hold on to its images; the game should go on meanwhile.
constexpr std::uint64_t acquire_timeout_ns = 250'000'000;

Owned<VkSemaphore> make_semaphore(const Device& device) {
  return make(device.handle(), vkCreateSemaphore, vkDestroySemaphore,
              {.sType = VK_STRUCTURE_TYPE_SEMAPHORE_CREATE_INFO});
}

}  // namespace

Swapchain::Swapchain(Gpu& gpu, bool vsync) : gpu_(gpu) {
  const Device& device = gpu.device;
  const auto formats = list<VkSurfaceFormatKHR>(vkGetPhysicalDeviceSurfaceFormatsKHR,
                                                device.physical, device.surface());
  // The shaders encode sRGB themselves: on a software driver, that is much the cheaper.
  const auto plain = std::ranges::find_if(formats, [](VkSurfaceFormatKHR offer) {
    return offer.format == VK_FORMAT_B8G8R8A8_UNORM || offer.format == VK_FORMAT_R8G8B8A8_UNORM;
  });
  if (plain == formats.end()) {
    throw Failure("the display offers no 8-bit format; set it to 24-bit colour");
  }
  format_ = *plain;
  for (const VkPresentModeKHR mode : list<VkPresentModeKHR>(
           vkGetPhysicalDeviceSurfacePresentModesKHR, device.physical, device.surface())) {
    if (!vsync && (mode == VK_PRESENT_MODE_IMMEDIATE_KHR || mode == VK_PRESENT_MODE_MAILBOX_KHR)) {
      mode_ = mode;
    }
  }
  image_is_free_ = make(device.handle(), vkCreateFence, vkDestroyFence,
                        {.sType = VK_STRUCTURE_TYPE_FENCE_CREATE_INFO});
  // At any size, so that a GPU which cannot reach the display fails while another can be tried.
  recreate({1, 1});
}

void Swapchain::recreate(VkExtent2D window) {
  const Device& device = gpu_.device;
  VkSurfaceCapabilitiesKHR surface;
  check(vkGetPhysicalDeviceSurfaceCapabilitiesKHR(device.physical, device.surface(), &surface),
        "measure the window");
  const VkExtent2D extent{
      std::clamp(window.width, surface.minImageExtent.width, surface.maxImageExtent.width),
      std::clamp(window.height, surface.minImageExtent.height, surface.maxImageExtent.height)};
  if (extent.width == 0 || extent.height == 0) {
    return;
  }

  gpu_.wait_idle();
  pictures_.clear();
  acquired_.reset();
  const Owned<VkSwapchainKHR> retired = std::move(handle_);  // even if the new one fails
  const std::uint32_t most = surface.maxImageCount == 0 ? std::numeric_limits<std::uint32_t>::max()
                                                        : surface.maxImageCount;
  const VkCompositeAlphaFlagsKHR alphas = surface.supportedCompositeAlpha;
  handle_ = make(device.handle(), vkCreateSwapchainKHR, vkDestroySwapchainKHR,
                 {.sType = VK_STRUCTURE_TYPE_SWAPCHAIN_CREATE_INFO_KHR,
                  .surface = device.surface(),
                  .minImageCount = std::clamp(3U, surface.minImageCount, most),
                  .imageFormat = format_.format,
                  .imageColorSpace = format_.colorSpace,
                  .imageExtent = extent,
                  .imageArrayLayers = 1,
                  .imageUsage = VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT,
                  .preTransform = surface.currentTransform,
                  .compositeAlpha = static_cast<VkCompositeAlphaFlagBitsKHR>(alphas & (0 - alphas)),
                  .presentMode = mode_,
                  .clipped = VK_TRUE,
                  .oldSwapchain = retired});
  for (VkImage image :
       list<VkImage>(vkGetSwapchainImagesKHR, device.handle(), *handle_.address())) {
    pictures_.push_back({image, make_view(device, image, format_.format), make_semaphore(device)});
  }
  window_ = window;
  extent_ = extent;
  outdated_ = false;
  has_been_optimal_ = false;
}

// A fence, and not a semaphore, so that the waiting is over before the caller reads its input, and
// is no part of the GPU's time for the frame.
void Swapchain::take_image() {
  std::uint32_t index = 0;
  const VkResult result = vkAcquireNextImageKHR(gpu_.device, handle_, acquire_timeout_ns,
                                                VK_NULL_HANDLE, image_is_free_, &index);
  outdated_ = result == VK_ERROR_OUT_OF_DATE_KHR;
  if (outdated_ || result == VK_TIMEOUT || result == VK_NOT_READY) {
    return;
  }
  check(result, "draw to the window");
  check(vkWaitForFences(gpu_.device, 1, image_is_free_.address(), VK_TRUE,
                        std::numeric_limits<std::uint64_t>::max()),
        "wait for the window");
  check(vkResetFences(gpu_.device, 1, image_is_free_.address()), "wait for the window");
  acquired_ = index;
  is_suboptimal_ = result == VK_SUBOPTIMAL_KHR;
}

std::optional<Target> Swapchain::acquire(VkExtent2D window) {
  outdated_ |= !is_same(window, window_);
  if (outdated_) {
    recreate(window);
  }
  if (!outdated_ && !acquired_) {
    take_image();
  }
  if (outdated_ || !acquired_) {
    return std::nullopt;
  }
  return Target{pictures_[*acquired_].image, pictures_[*acquired_].view, extent_};
}

void Swapchain::submit_and_present() {
  const std::uint32_t index = *std::exchange(acquired_, std::nullopt);
  const Owned<VkSemaphore>& drawn = pictures_[index].drawn;
  gpu_.submit(drawn);
  const VkPresentInfoKHR info{.sType = VK_STRUCTURE_TYPE_PRESENT_INFO_KHR,
                              .waitSemaphoreCount = 1,
                              .pWaitSemaphores = drawn.address(),
                              .swapchainCount = 1,
                              .pSwapchains = handle_.address(),
                              .pImageIndices = &index};
  const VkResult result = vkQueuePresentKHR(gpu_.device.queue, &info);
  if (result == VK_ERROR_OUT_OF_DATE_KHR) {
    outdated_ = true;
    return;
  }
  check(result, "show a frame");
  // Some displays call every swapchain suboptimal. Making it again helps only after a change.
  is_suboptimal_ |= result == VK_SUBOPTIMAL_KHR;
  outdated_ = is_suboptimal_ && has_been_optimal_;
  has_been_optimal_ |= !is_suboptimal_;
}

}  // namespace terrapin::render
