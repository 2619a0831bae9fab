#pragma once

#include "render/scene.hpp"

namespace terrapin::render {

/// Turns a picture of light into one for the screen: bloom, then tone mapping.
class ToneMapPass {
 public:
  explicit ToneMapPass(const Scene& scene);

  /// The picture must outlive its use here, and the GPU be idle.
  void set_picture(const Texture& picture);
  /// Call outside rendering.
  void spread_bloom() const;
  /// Call while rendering to the screen.
  void draw() const;

 private:
  struct Level {
    Texture texture;
    VkDescriptorSet set;
  };

  void draw_level(const Level& level, VkPipeline pipeline, VkDescriptorSet source,
                  bool is_new) const;

  const Scene& scene_;
  SetFamily sets_;
  Owned<VkSampler> sampler_;
  Owned<VkPipelineLayout> layout_;
  Owned<VkPipeline> halve_;
  Owned<VkPipeline> double_;
  Owned<VkPipeline> tone_map_;
  VkDescriptorSet picture_ = VK_NULL_HANDLE;
  std::vector<Level> levels_;  // each half the size of the last
};

}  // namespace terrapin::render
