#pragma once

#include "render/gpu.hpp"
#include "terrapin/render/renderer.hpp"

namespace terrapin::render {

/// Counts the work of one frame by the GPU's pipeline statistics. Make every call outside
/// rendering, and submit nothing between `begin` and `finish`.
class WorkCounter {
 public:
  explicit WorkCounter(Gpu& gpu) : gpu_(gpu) {
    if (!gpu.device.has_statistics) {
      throw Failure("this GPU has no pipeline statistics");
    }
    pool_ =
        make(gpu.device.handle(), vkCreateQueryPool, vkDestroyQueryPool,
             {.sType = VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO,
              .queryType = VK_QUERY_TYPE_PIPELINE_STATISTICS,
              .queryCount = 1,
              .pipelineStatistics = VK_QUERY_PIPELINE_STATISTIC_INPUT_ASSEMBLY_PRIMITIVES_BIT |
                                    VK_QUERY_PIPELINE_STATISTIC_FRAGMENT_SHADER_INVOCATIONS_BIT});
  }

  void begin() {
    vkCmdResetQueryPool(gpu_.commands(), pool_, 0, 1);
    vkCmdBeginQuery(gpu_.commands(), pool_, 0, 0);
    draws_before_ = gpu_.draws();
  }

  /// Submits the frame, and waits for it.
  FrameWork finish() {
    vkCmdEndQuery(gpu_.commands(), pool_, 0);
    gpu_.finish();
    std::array<std::int64_t, 2> counts{};
    check(vkGetQueryPoolResults(gpu_.device, pool_, 0, 1, sizeof counts, counts.data(),
                                sizeof counts, VK_QUERY_RESULT_64_BIT | VK_QUERY_RESULT_WAIT_BIT),
          "read the GPU's statistics");
    return {.triangles = counts[0], .draws = gpu_.draws() - draws_before_, .fragments = counts[1]};
  }

 private:
  Gpu& gpu_;
  Owned<VkQueryPool> pool_;
  std::int64_t draws_before_ = 0;
};

}  // namespace terrapin::render
