// The passes of a frame in their order, and the pictures that go between them, for one level of
// effects. Without effects, the world is drawn straight to the screen.
#pragma once

#include "render/passes/ambient_occlusion_pass.hpp"
#include "render/passes/decal_pass.hpp"
#include "render/passes/figure_pass.hpp"
#include "render/passes/outline_pass.hpp"
#include "render/passes/overlay_pass.hpp"
#include "render/passes/pass_timer.hpp"
#include "render/passes/prop_pass.hpp"
#include "render/passes/rendering.hpp"
#include "render/passes/shadow_pass.hpp"
#include "render/passes/sky_pass.hpp"
#include "render/passes/terrain_pass.hpp"
#include "render/passes/tone_map_pass.hpp"
#include "render/passes/upscale_pass.hpp"
#include "render/passes/work_counter.hpp"
#include "render/swapchain.hpp"

namespace terrapin::render {

/// Either may be null.
struct Meters {
  PassTimer* timer = nullptr;
  WorkCounter* counter = nullptr;
};

class PassSequence {
 public:
  PassSequence(Scene& scene, const QuadPool& pool, const OverlayPass& overlay, Effects effects);

  Effects effects() const { return formats_.effects; }
  /// Makes the pictures for a screen of this size, with the world at a share of it. If memory runs
  /// out, nothing has been recorded, and a smaller share can be tried.
  void fit(VkExtent2D screen, double resolution);
  /// Call `fit` first. Leaves the target in use as colour.
  void record(const Frame& frame, const Target& target, Meters meters);

 private:
  bool has_effects() const { return effects() != Effects::low; }
  void begin(const Rendering& rendering);
  void end_pass(std::string_view name);
  void end_rendering(std::string_view name);
  void draw_solids(const Frame& frame, const Target& target);
  void draw_veils(const Frame& frame, const Target& target);
  /// Leaves a rendering to the target open.
  void draw_world(const Frame& frame, const Target& target);

  Scene& scene_;
  const OverlayPass& overlay_;
  Formats formats_;
  SetFamily sets_;
  Owned<VkSampler> nearest_;
  Owned<VkSampler> linear_;
  ShadowPass shadows_;
  TerrainPass terrain_;
  PropPass props_;
  FigurePass figures_;
  SkyPass sky_;
  DecalPass decals_;
  OutlinePass outline_;
  UpscalePass upscale_;
  std::optional<AmbientOcclusionPass> ambient_occlusion_;
  std::optional<ToneMapPass> tone_map_;

  Texture solid_depth_;
  Texture solid_colour_;
  Texture water_depth_;
  Texture colour_samples_;  // these three only with effects
  Texture depth_samples_;
  Texture picture_;
  Texture small_world_;  // only while the world has fewer pixels than the screen
  // For solids, which read the shadows alone. Mesa's software driver finishes all its work whenever
  // a set is bound that names the depth being drawn, read or not.
  VkDescriptorSet shadow_set_ = VK_NULL_HANDLE;
  VkDescriptorSet set_ = VK_NULL_HANDLE;

  Rendering rendering_;
  PassTimer* timer_ = nullptr;
  WorkCounter* counter_ = nullptr;
};

}  // namespace terrapin::render
