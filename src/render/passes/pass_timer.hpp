#pragma once

#include "render/gpu.hpp"

namespace terrapin::render {

/// Times the passes of one frame by the GPU's own clock. Make every call outside rendering.
class PassTimer {
 public:
  explicit PassTimer(Gpu& gpu) : gpu_(gpu), pool_(make_timestamps(gpu.device, most_stamps)) {
    if (!gpu.device.has_timestamps()) {
      throw Failure("this GPU has no timestamps");
    }
    vkCmdResetQueryPool(gpu.commands(), pool_, 0, most_stamps);
    stamp();
  }

  void end_pass(std::string_view name) {
    times_.push_back({name});
    stamp();
  }

  /// Submits the frame, and waits for it.
  std::vector<PassTime> finish() {
    gpu_.finish();
    std::array<std::uint64_t, most_stamps> stamps{};
    check(vkGetQueryPoolResults(gpu_.device, pool_, 0, count_of(times_) + 1, sizeof stamps,
                                stamps.data(), sizeof stamps[0],
                                VK_QUERY_RESULT_64_BIT | VK_QUERY_RESULT_WAIT_BIT),
          "read the GPU's clock");
    for (std::size_t i = 0; i < times_.size(); ++i) {
      times_[i].seconds = static_cast<double>(stamps[i + 1] - stamps[i]) *
                          gpu_.device.properties.limits.timestampPeriod * 1e-9;
    }
    return times_;
  }

 private:
  static constexpr std::uint32_t most_stamps = 32;

  // Fenced on both sides, so that no pass overlaps another, nor the stamp the next pass.
  void stamp() const {
    barrier(gpu_.commands(), use::anything, use::anything);
    vkCmdWriteTimestamp2(gpu_.commands(), VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT, pool_,
                         count_of(times_));
    barrier(gpu_.commands(), use::anything, use::anything);
  }

  Gpu& gpu_;
  Owned<VkQueryPool> pool_;
  std::vector<PassTime> times_;
};

}  // namespace terrapin::render
