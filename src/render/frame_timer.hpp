#pragma once

#include "render/gpu.hpp"

namespace terrapin::render {

/// Times whole frames by the GPU's own clock, and never waits for one. Call it outside rendering.
class FrameTimer {
 public:
  explicit FrameTimer(Gpu& gpu) : gpu_(gpu) {
    if (gpu.device.has_timestamps()) {
      pool_ = make_timestamps(gpu.device, 2 * Gpu::slot_count);
    }
  }

  /// Of the latest frame that has finished; 0 until one has.
  double seconds() const { return seconds_; }

  void begin() {
    if (pool_ == VK_NULL_HANDLE) {
      return;
    }
    // The frame that last had this slot is over, or the slot would not be open.
    std::array<std::uint64_t, 2> stamps{};
    if (std::exchange(is_stamped_[gpu_.slot()], true) &&
        vkGetQueryPoolResults(gpu_.device, pool_, first_query(), 2, sizeof stamps, stamps.data(),
                              sizeof stamps[0], VK_QUERY_RESULT_64_BIT) == VK_SUCCESS &&
        stamps[1] > stamps[0]) {
      seconds_ = static_cast<double>(stamps[1] - stamps[0]) *
                 gpu_.device.properties.limits.timestampPeriod * 1e-9;
    }
    vkCmdResetQueryPool(gpu_.commands(), pool_, first_query(), 2);
    stamp(first_query());
  }
  void end() const {
    if (pool_ != VK_NULL_HANDLE) {
      stamp(first_query() + 1);
    }
  }

 private:
  std::uint32_t first_query() const { return 2 * gpu_.slot(); }
  void stamp(std::uint32_t query) const {
    vkCmdWriteTimestamp2(gpu_.commands(), VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT, pool_, query);
  }

  Gpu& gpu_;
  Owned<VkQueryPool> pool_;
  std::array<bool, Gpu::slot_count> is_stamped_{};
  double seconds_ = 0;
};

}  // namespace terrapin::render
