#include "peers.hpp"

#include <algorithm>

// The analyser would review stb's code, which is not ours.
#ifndef __clang_analyzer__
#define STB_PERLIN_IMPLEMENTATION
#define STB_VOXEL_RENDER_IMPLEMENTATION
#endif
#define STBVOX_CONFIG_MODE 1
#define STBVOX_CONFIG_PRECISION_Z 0
#define STBVOX_ASSERT(condition) static_cast<void>(0)
#include <stb_perlin.h>
#include <stb_voxel_render.h>

namespace terrapin::bench {

void stb_noise(std::span<const float> x, std::span<const float> y, std::span<const float> z,
               std::span<float> out) {
  for (std::size_t i = 0; i < out.size(); ++i) {
    out[i] = stb_perlin_noise3(x[i], y[i], z[i], 0, 0, 0);
  }
}

StbMesher::StbMesher(const BlockTable& blocks)
    : first_cube_(blocks.first_cube()),
      textures_(256),
      types_(PaddedChunk::capacity),
      light_(PaddedChunk::capacity),
      vertices_(4 * face_count * chunk_cells),
      faces_(face_count * chunk_cells) {
  for (BlockId block = first_cube_; block < blocks.size(); ++block) {
    textures_.at(type_of(block)) = static_cast<std::uint8_t>(blocks.traits(block).faces[0].texture);
  }
}

// It has 255 types, all of them cubes, which ours take in turns.
std::uint8_t StbMesher::type_of(BlockId block) const {
  return static_cast<std::uint8_t>(block < first_cube_ ? 0 : (block - first_cube_) % 255 + 1);
}

void StbMesher::set_input(const PaddedChunk& cells) {
  for (int i = 0; i < PaddedChunk::capacity; ++i) {
    const Light light = Light::unpack(cells.light[i]);
    types_[i] = type_of(cells.blocks[i]);
    light_[i] =
        types_[i] == 0
            ? static_cast<std::uint8_t>(17 * std::max(light.sky, std::ranges::max(light.block)))
            : 0;
  }
}

int StbMesher::mesh() {
  stbvox_mesh_maker maker;
  stbvox_init_mesh_maker(&maker);
  stbvox_input_description& input = *stbvox_get_input_description(&maker);
  input.blocktype = &types_[PaddedChunk::index({0, 0, 0})];
  input.lighting = &light_[PaddedChunk::index({0, 0, 0})];
  input.block_tex1 = textures_.data();
  // Its innermost axis is z, and ours is x.
  stbvox_set_input_stride(&maker, PaddedChunk::strides.y, PaddedChunk::strides.z);
  stbvox_set_input_range(&maker, 0, 0, 0, chunk_size, chunk_size, chunk_size);
  stbvox_set_buffer(&maker, 0, 0, vertices_.data(), vertices_.size() * sizeof vertices_[0]);
  stbvox_set_buffer(&maker, 0, 1, faces_.data(), faces_.size() * sizeof faces_[0]);
  stbvox_make_mesh(&maker);
  return stbvox_get_quad_count(&maker, 0);
}

}  // namespace terrapin::bench
