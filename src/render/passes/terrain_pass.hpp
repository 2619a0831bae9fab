#pragma once

#include "render/handover.hpp"
#include "render/passes/quad_draws.hpp"

namespace terrapin::render {

/// Draws the world's meshes as the camera sees them.
class TerrainPass {
 public:
  /// The shaders know these by number.
  enum class Kind : std::uint8_t {
    opaque,
    cutout,
    glass_frames,
    liquid,
    glass_behind_water,
    glass,
    water_depth
  };

  TerrainPass(const Scene& scene, const QuadPool& pool, VkDescriptorSetLayout targets,
              const Formats& formats);

  /// Call once a frame, before the others and outside rendering.
  void begin_frame(const Frame& frame, VkDescriptorSet for_solids, VkDescriptorSet for_veils);
  /// Whether there is any among the chunks.
  bool has_glass() const { return has_glass_; }
  /// Solid kinds go nearest first, and blended ones furthest first. Far land is opaque, liquid or
  /// glass.
  void draw(const Frame& frame, Range range, Kind kind);
  void draw_smooth_land(const Frame& frame);
  void draw_far_trees(const Frame& frame);

 private:
  /// `add(item, index)` returns how many quads it added.
  template <class Add>
  void draw_each(const Frame& frame, Range range, VkPipeline pipeline, bool is_veil, Add add);

  static constexpr int kind_count = static_cast<int>(Kind::water_depth) + 1;

  const Scene& scene_;
  Effects effects_;
  Owned<VkPipelineLayout> layout_;
  QuadDraws draws_;
  Handover handover_;
  std::array<std::array<Owned<VkPipeline>, kind_count>, 2> pipelines_;  // by range
  std::array<Owned<VkPipeline>, static_cast<int>(Kind::liquid)> plain_chunks_;
  Owned<VkPipeline> smooth_land_;
  Owned<VkPipeline> far_trees_;
  VkDescriptorSet for_solids_ = VK_NULL_HANDLE;
  VkDescriptorSet for_veils_ = VK_NULL_HANDLE;
  bool has_glass_ = false;
};

}  // namespace terrapin::render
