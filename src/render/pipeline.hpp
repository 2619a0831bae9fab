#pragma once

#include <span>
#include <string_view>

#include "render/resources.hpp"

namespace terrapin::render {

enum class Depth : std::uint8_t { write, test, ignore };

/// A `veil` has two outputs: what it adds, and what it multiplies the picture by.
enum class Blend : std::uint8_t { none, alpha, veil };

/// What is drawn into. Either format may be undefined, for none.
struct Formats {
  VkFormat colour = VK_FORMAT_UNDEFINED;
  VkFormat depth = VK_FORMAT_UNDEFINED;
  VkSampleCountFlagBits samples = VK_SAMPLE_COUNT_1_BIT;
  Effects effects = Effects::low;  ///< Specialization constant 1.
};

struct PipelineSpec {
  std::string_view vertex_shader;    ///< SPIR-V
  std::string_view fragment_shader;  ///< Empty for depth alone.
  std::uint32_t variant = 0;         ///< Specialization constant 0.
  VkVertexInputBindingDescription binding{};
  std::uint32_t instance_stride = 0;  ///< Unless 0, there is a binding 1, by instance.
  std::span<const VkVertexInputAttributeDescription> attributes;
  Depth depth = Depth::write;
  Blend blend = Blend::none;
  bool cull_back = true;
  bool clamp_depth = false;
};

/// Vertex shaders get three vec4s of push constants.
Owned<VkPipelineLayout> make_layout(const Device& device,
                                    std::initializer_list<VkDescriptorSetLayout> sets);

Owned<VkPipeline> make_pipeline(const Device& device, VkPipelineLayout layout,
                                const Formats& formats, const PipelineSpec& spec);

}  // namespace terrapin::render
