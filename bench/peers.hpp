// Sean Barrett's stb libraries, as peers.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "terrapin/mesh/mesher.hpp"

namespace terrapin::bench {

void stb_noise(std::span<const float> x, std::span<const float> y, std::span<const float> z,
               std::span<float> out);

/// stb_voxel_render in mode 1: block types, one texture, and lighting that is 0 inside solid cells,
/// which makes its ambient occlusion. It merges nothing.
class StbMesher {
 public:
  explicit StbMesher(const BlockTable& blocks);

  /// Converts to stb's bytes. Not timed.
  void set_input(const PaddedChunk& cells);
  /// Returns the number of quads.
  int mesh();

 private:
  std::uint8_t type_of(BlockId block) const;

  BlockId first_cube_;
  std::vector<std::uint8_t> textures_;
  std::vector<std::uint8_t> types_;
  std::vector<std::uint8_t> light_;
  std::vector<std::uint32_t> vertices_;
  std::vector<std::uint32_t> faces_;
};

}  // namespace terrapin::bench
