// Draws a block without a GPU, for its icon.
#pragma once

#include <glm/vec2.hpp>
#include <glm/vec4.hpp>
#include "terrapin/mesh/block_texture.hpp"
#include "terrapin/voxel/block_table.hpp"

namespace terrapin::game {

/// Of a block that is shown alone. A fence or a pane is part of a row.
std::vector<ShapeBox> boxes_of(const BlockTraits& traits);

/// From the front and above, with both parts of a door or a bed, as large as fits. What is flat,
/// such as a flower, is seen face on.
class BlockPicture {
 public:
  /// It borrows the table and the textures.
  BlockPicture(const BlockTable& blocks, std::span<const BlockTexture> textures, BlockId block);

  /// Each coordinate is -1..1, y downward. The colour is 0..255, times its alpha of 0..1.
  glm::vec4 at(glm::vec2 point) const;

 private:
  struct Part {
    ShapeBox box;
    const BlockTraits* traits;
    glm::vec3 offset;
  };

  void add_parts(const BlockTraits& traits, BlockPos offset);
  void fit();
  glm::vec4 texel(int texture, glm::vec2 uv, float shade) const;

  std::span<const BlockTexture> textures_;
  std::vector<Part> parts_;
  std::optional<int> flat_texture_;
  glm::vec2 middle_{0};
  float half_side_ = 1;
};

}  // namespace terrapin::game
