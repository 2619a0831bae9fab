#include "render/descriptors.hpp"

namespace terrapin::render {

SetFamily::SetFamily(const Device& device, std::initializer_list<VkDescriptorType> bindings)
    : device_(device) {
  std::vector<VkDescriptorSetLayoutBinding> entries;
  for (const VkDescriptorType type : bindings) {
    entries.push_back(
        {count_of(entries), type, 1, VK_SHADER_STAGE_VERTEX_BIT | VK_SHADER_STAGE_FRAGMENT_BIT});
    bindings_.push_back({type, 1});
  }
  layout_ = make(device_, vkCreateDescriptorSetLayout, vkDestroyDescriptorSetLayout,
                 {.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
                  .bindingCount = count_of(entries),
                  .pBindings = entries.data()});
}

VkDescriptorSet SetFamily::add(std::initializer_list<Content> contents) {
  pools_.push_back(make(device_, vkCreateDescriptorPool, vkDestroyDescriptorPool,
                        {.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
                         .maxSets = 1,
                         .poolSizeCount = count_of(bindings_),
                         .pPoolSizes = bindings_.data()}));
  const VkDescriptorSetAllocateInfo info{.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO,
                                         .descriptorPool = pools_.back(),
                                         .descriptorSetCount = 1,
                                         .pSetLayouts = layout_.address()};
  VkDescriptorSet set = VK_NULL_HANDLE;
  check(vkAllocateDescriptorSets(device_, &info, &set), "make a descriptor set");

  std::uint32_t binding = 0;
  for (const Content& content : contents) {
    const VkDescriptorBufferInfo buffer{content.buffer, 0, VK_WHOLE_SIZE};
    const VkDescriptorImageInfo image{content.sampler, content.view, use::drawing.layout};
    const VkWriteDescriptorSet write{.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                                     .dstSet = set,
                                     .dstBinding = binding,
                                     .descriptorCount = 1,
                                     .descriptorType = bindings_[binding].type,
                                     .pImageInfo = &image,
                                     .pBufferInfo = &buffer};
    vkUpdateDescriptorSets(device_, 1, &write, 0, nullptr);
    ++binding;
  }
  return set;
}

}  // namespace terrapin::render
