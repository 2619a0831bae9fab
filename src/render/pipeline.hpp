#pragma once

#include <span>
#include <string_view>

#include "render/resources.hpp"

namespace terrapin::render {

enum class Depth : std::uint8_t { write, test, ignore };

struct PipelineSpec {
  std::string_view vertex_shader;  ///< SPIR-V
  std::string_view fragment_shader;
  std::uint32_t variant = 0;  ///< Specialization constant 0.
  VkVertexInputBindingDescription binding{};
  std::span<const VkVertexInputAttributeDescription> attributes;
  Depth depth = Depth::write;
  bool blend = false;
  bool cull_back = true;
};

/// Vertex shaders get one vec4 of push constants.
Owned<VkPipelineLayout> make_layout(const Device& device,
                                    std::initializer_list<VkDescriptorSetLayout> sets);

Owned<VkPipeline> make_pipeline(const Device& device, VkPipelineLayout layout,
                                VkFormat colour_format, const PipelineSpec& spec);

}  // namespace terrapin::render
