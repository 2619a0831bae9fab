#pragma once

#include <initializer_list>

#include "render/resources.hpp"

namespace terrapin::render {

inline constexpr VkDescriptorType sampled = VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER;

/// One layout of descriptor set, and as many sets of it as are asked for.
class SetFamily {
 public:
  /// Bindings are numbered from 0, and seen by both shader stages.
  SetFamily(const Device& device, std::initializer_list<VkDescriptorType> bindings);

  /// What one binding holds: a whole buffer, or a texture with its sampler.
  struct Content {
    VkBuffer buffer = VK_NULL_HANDLE;
    VkImageView view = VK_NULL_HANDLE;
    VkSampler sampler = VK_NULL_HANDLE;
  };

  VkDescriptorSetLayout layout() const { return layout_; }
  /// It lasts as long as the family.
  VkDescriptorSet add(std::initializer_list<Content> contents);
  /// Ends them all. The GPU must be done with them.
  void clear() { pools_.clear(); }

 private:
  VkDevice device_;
  std::vector<VkDescriptorPoolSize> bindings_;
  Owned<VkDescriptorSetLayout> layout_;
  std::vector<Owned<VkDescriptorPool>> pools_;
};

}  // namespace terrapin::render
