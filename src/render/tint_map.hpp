// The tints of the land around the eye, in a texture that wraps round. Only the squares that come
// into view are filled, so travelling costs next to nothing.
#pragma once

#include <optional>

#include "render/gpu.hpp"

namespace terrapin::render {

class TintMap {
 public:
  explicit TintMap(Gpu& gpu);

  void set_source(TintSource source);
  /// Call outside rendering.
  void follow(BlockPos eye, float view_metres);
  VkImageView view() const { return texture_.view; }

 private:
  void fill(ColumnPos square, int slot_x, int slot_z);

  Gpu& gpu_;
  TintSource source_;
  Texture texture_;
  std::vector<std::optional<ColumnPos>> held_;  // the square in each slot
};

}  // namespace terrapin::render
