#pragma once

#include "render/passes/figure_pass.hpp"
#include "render/passes/prop_pass.hpp"
#include "render/passes/quad_draws.hpp"

namespace terrapin::render {

/// Draws the faces that are turned to the light into each cascade that is due. Without effects, its
/// maps are one texel that no shader reads.
class ShadowPass {
 public:
  ShadowPass(const Scene& scene, const QuadPool& pool, Effects effects);

  SetFamily::Content maps() const { return {.view = maps_.view, .sampler = sampler_}; }
  /// Call outside rendering.
  void draw(const Frame& frame, const PropPass& props, const FigurePass& figures);

 private:
  void draw_cascade(const Frame& frame, int cascade);

  const Scene& scene_;
  Texture maps_;
  std::array<Owned<VkImageView>, cascade_count> layers_;
  Owned<VkSampler> sampler_;
  Owned<VkPipelineLayout> layout_;
  QuadDraws draws_;
  Owned<VkPipeline> opaque_;
  Owned<VkPipeline> leaves_;
  Owned<VkPipeline> glass_;
  Owned<VkPipeline> far_;
  Owned<VkPipeline> smooth_land_;
  Owned<VkPipeline> far_trees_;
};

}  // namespace terrapin::render
