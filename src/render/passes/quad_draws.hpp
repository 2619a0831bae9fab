// Draws quads from the pool by indirect multi-draw: one command for each run of facing groups.
#pragma once

#include "mesh/smooth_mesh.hpp"
#include "render/quad_pool.hpp"
#include "render/scene.hpp"

namespace terrapin::render {

/// Chunks and far tiles have quads and shaders of their own.
enum class Range : std::uint8_t { near, far };

inline Range range_of(int level) {
  return level == 0 ? Range::near : Range::far;
}

class QuadDraws {
 public:
  /// The pool's pages are set 1 of the layout.
  QuadDraws(const Scene& scene, const QuadPool& pool, VkPipelineLayout layout);

  /// The vertex input that every pipeline here needs: each item's origin.
  static PipelineSpec spec(PipelineSpec rest);

  /// Call once a frame, before the others.
  template <class Item>
  void place(const Camera& camera, std::span<const Item> items) {
    const BlockPos eye = cell_of(camera.position);
    origins_ = scene_.gpu.transient(items.size() * sizeof(glm::vec4));
    std::ranges::transform(items, origins_.as<glm::vec4>().begin(), [&](const Item& item) {
      return from_eye_cell(item.origin, eye, 1 << item.level);
    });
  }

  void bind(VkPipeline pipeline) const;
  /// `index` is the item's among those placed. `facings` is as in DrawItem.
  /// Returns how many quads that is.
  std::uint32_t add(const DrawItem& item, std::size_t index, Surface surface, unsigned facings);
  /// The same for smooth far land, and for its trees.
  std::uint32_t add_surface(const DrawItem& item, std::size_t index, bool may_be_coarse);
  std::uint32_t add_trees(const DrawItem& item, std::size_t index) {
    return add(item, index, smooth::surface, 1U << index_of(smooth::trees));
  }
  void flush();

 private:
  /// Goes on to the page of an item's mesh, and gives its first quad there.
  std::uint32_t turn_to(const DrawItem& item);

  const Scene& scene_;
  const QuadPool& pool_;
  VkPipelineLayout layout_;
  Transient origins_;
  std::vector<VkDrawIndexedIndirectCommand> draws_;
  std::uint32_t page_ = 0;  // that `draws_` are from
};

}  // namespace terrapin::render
