// Which GPUs there are, and in what order to try them.
#pragma once

#include "render/instance.hpp"

namespace terrapin::render {

struct GpuOffer {
  VkPhysicalDevice physical = VK_NULL_HANDLE;
  VkPhysicalDeviceProperties properties{};
  VkPhysicalDeviceFeatures features{};
  std::uint32_t queue_family = 0;
  std::string_view refusal;  ///< Unless empty, why it will not do: "lacks indirect multi-draw".
};

/// Those that `wanted` names, as RendererConfig::device does, and then the rest, likeliest first.
/// If it names none, `notes` gets a line that lists them.
std::vector<GpuOffer> rank_gpus(const Instance& instance, std::string_view wanted,
                                std::vector<std::string>& notes);

}  // namespace terrapin::render
