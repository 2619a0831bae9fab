#pragma once

#include "render/gpu.hpp"

namespace terrapin::render {

/// Mesa's software driver shades vertices on one thread, and starts the threads that fill pixels
/// only when it has them all. A timestamp makes it hand over what it has so far, so that both work
/// at once. On a GPU this does nothing.
class Handover {
 public:
  explicit Handover(Gpu& gpu) : gpu_(gpu) {
    if (gpu.device.is_software() && gpu.device.has_timestamps()) {
      pool_ = make_timestamps(gpu.device, most);
    }
  }

  /// Call outside rendering.
  void begin_frame() {
    left_ = pool_ != VK_NULL_HANDLE ? most : 0;
    quads_ = 0;
    if (left_ > 0) {
      vkCmdResetQueryPool(gpu_.commands(), pool_, 0, most);
    }
  }
  /// Whether enough have come since the last time.
  bool is_due_after(std::uint32_t quads) {
    quads_ += quads;
    return left_ > 0 && quads_ > quads_a_batch;
  }
  void hand_over() {
    vkCmdWriteTimestamp2(gpu_.commands(), VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT, pool_, --left_);
    quads_ = 0;
  }

 private:
  static constexpr std::uint32_t most = 32;
  static constexpr std::uint32_t quads_a_batch = 6000;

  Gpu& gpu_;
  Owned<VkQueryPool> pool_;
  std::uint32_t left_ = 0;
  std::uint32_t quads_ = 0;
};

}  // namespace terrapin::render
