#include "render/gpu_choice.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>

#include "terrapin/base/spelling.hpp"

namespace terrapin::render {
namespace {

int preference(VkPhysicalDeviceType type) {
  switch (type) {
    case VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU:
      return 4;
    case VK_PHYSICAL_DEVICE_TYPE_INTEGRATED_GPU:
      return 3;
    case VK_PHYSICAL_DEVICE_TYPE_CPU:
      return 1;
    default:
      return 2;
  }
}

// A queue family that draws, and presents if there is a surface.
std::optional<std::uint32_t> find_queue_family(VkPhysicalDevice gpu, VkSurfaceKHR surface) {
  const auto families =
      list<VkQueueFamilyProperties>(vkGetPhysicalDeviceQueueFamilyProperties, gpu);
  for (std::uint32_t family = 0; family < families.size(); ++family) {
    VkBool32 presents = VK_TRUE;
    if (surface != VK_NULL_HANDLE) {
      vkGetPhysicalDeviceSurfaceSupportKHR(gpu, family, surface, &presents);
    }
    if ((families[family].queueFlags & VK_QUEUE_GRAPHICS_BIT) != 0 && presents == VK_TRUE) {
      return family;
    }
  }
  return std::nullopt;
}

GpuOffer inspect(VkPhysicalDevice gpu, VkSurfaceKHR surface) {
  GpuOffer offer{gpu};
  vkGetPhysicalDeviceProperties(gpu, &offer.properties);
  vkGetPhysicalDeviceFeatures(gpu, &offer.features);
  const VkPhysicalDeviceFeatures& features = offer.features;
  const std::optional<std::uint32_t> family = find_queue_family(gpu, surface);
  if (offer.properties.apiVersion < VK_API_VERSION_1_3) {
    offer.refusal = "has a driver older than Vulkan 1.3";
  } else if (features.multiDrawIndirect == VK_FALSE ||
             features.drawIndirectFirstInstance == VK_FALSE) {
    offer.refusal = "lacks indirect multi-draw";
  } else if (features.dualSrcBlend == VK_FALSE || features.depthClamp == VK_FALSE) {
    offer.refusal = "lacks dual-source blending or depth clamping";
  } else if (!family) {
    offer.refusal = "cannot draw to this window";
  }
  offer.queue_family = family.value_or(0);
  return offer;
}

std::string in_lower_case(std::string text) {
  std::ranges::transform(text, text.begin(), [](unsigned char letter) {
    return static_cast<char>(std::tolower(letter));
  });
  return text;
}

bool answers_to(const GpuOffer& offer, std::size_t number, const std::string& wanted) {
  const VkPhysicalDeviceType type = offer.properties.deviceType;
  if (wanted == "discrete") {
    return type == VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU;
  }
  if (wanted == "integrated") {
    return type == VK_PHYSICAL_DEVICE_TYPE_INTEGRATED_GPU;
  }
  if (wanted == "software") {
    return type == VK_PHYSICAL_DEVICE_TYPE_CPU;
  }
  if (wanted.size() == 1 && wanted >= "0" && wanted <= "9") {
    return wanted == std::to_string(number);
  }
  return in_lower_case(offer.properties.deviceName).find(wanted) != std::string::npos;
}

}  // namespace

std::vector<GpuOffer> rank_gpus(const Instance& instance, std::string_view wanted,
                                std::vector<std::string>& notes) {
  std::vector<GpuOffer> named;
  std::vector<GpuOffer> others;
  std::vector<std::string> names;
  for (VkPhysicalDevice gpu :
       list<VkPhysicalDevice>(vkEnumeratePhysicalDevices, instance.handle())) {
    const GpuOffer offer = inspect(gpu, instance.surface());
    names.push_back(fmt::format("#{} {}", names.size() + 1, offer.properties.deviceName));
    (answers_to(offer, names.size(), in_lower_case(std::string(wanted))) ? named : others)
        .push_back(offer);
  }
  if (named.empty() && !others.empty()) {
    notes.push_back(
        fmt::format("no device matches '{}' (the devices are {})", wanted, join(names)));
  }
  for (std::vector<GpuOffer>* offers : {&named, &others}) {
    std::ranges::stable_sort(*offers, std::greater(), [](const GpuOffer& offer) {
      return preference(offer.properties.deviceType);
    });
  }
  named.insert(named.end(), others.begin(), others.end());
  return named;
}

}  // namespace terrapin::render
