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

  /// Waits until an image is free to draw into. Until that is presented, each call gives it again
  /// at once. Nothing if the window cannot be drawn to just now.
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
  void take_image();

  Gpu& gpu_;
  VkSurfaceFormatKHR format_{};
  VkPresentModeKHR mode_ = VK_PRESENT_MODE_FIFO_KHR;
  Owned<VkSwapchainKHR> handle_;
  std::vector<Picture> pictures_;
  Owned<VkFence> image_is_free_;
  VkExtent2D window_{};
  VkExtent2D extent_{};
  std::optional<std::uint32_t> acquired_;
  bool outdated_ = true;
  bool is_suboptimal_ = false;     // in this frame
  bool has_been_optimal_ = false;  // since it was made
};

}  // namespace terrapin::render
