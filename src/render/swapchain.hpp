// The window's images, made again whenever they stop fitting it.
#pragma once

#include "render/gpu.hpp"

namespace terrapin::render {

/// Something to draw a frame into.
struct Target {
  VkImage image = VK_NULL_HANDLE;
  VkImageView view = VK_NULL_HANDLE;
  VkExtent2D extent{};
};

class Swapchain {
 public:
  Swapchain(Gpu& gpu, bool vsync);

  VkFormat format() const { return format_.format; }

  /// Nothing if the window cannot be drawn to just now.
  std::optional<Target> acquire(VkExtent2D window);
  /// Submits the open commands, and shows the acquired image when they are done.
  void submit_and_present();

 private:
  struct Picture {
    VkImage image;
    Owned<VkImageView> view;
    Owned<VkSemaphore> drawn;
  };

  void recreate(VkExtent2D window);

  Gpu& gpu_;
  VkSurfaceFormatKHR format_{};
  VkPresentModeKHR mode_ = VK_PRESENT_MODE_FIFO_KHR;
  Owned<VkSwapchainKHR> handle_;
  std::vector<Picture> pictures_;
  std::array<Owned<VkSemaphore>, Gpu::slot_count> acquired_;
  VkExtent2D window_{};
  VkExtent2D extent_{};
  std::uint32_t index_ = 0;
  bool outdated_ = true;
};

}  // namespace terrapin::render
