#include "client/icons.hpp"

#include <cmath>
#include <glm/vec4.hpp>

namespace terrapin::game {
namespace {

constexpr int icon_size = 80;
constexpr int icons_across = 16;

// The colour, times its alpha, at a point of the icon; each coordinate is -1..1, y downward.
glm::vec4 sample_cube(const BlockTraits& traits, std::span<const BlockTexture> textures,
                      glm::vec2 point) {
  const float across = point.x / 0.85F;
  const float down = point.y / 0.98F;
  // The three faces meet in the middle. Above the two edges that rise from it lies the top.
  Face face = across < 0 ? Face::south : Face::east;
  glm::vec2 uv(across < 0 ? across + 1 : across, down + std::abs(across) / 2);
  float shade = across < 0 ? 0.84F : 0.66F;
  if (uv.y < 0) {
    face = Face::up;
    uv = {1 + down + across / 2, 1 + down - across / 2};
    shade = 1;
  }
  if (uv.x < 0 || uv.y < 0 || uv.x >= 1 || uv.y >= 1) {
    return glm::vec4(0);
  }
  const FaceLook look = traits.faces[index_of(face)];
  const Image& texture = textures[look.texture].colours;
  const int side = texture.width / textures[look.texture].blocks;
  const glm::ivec2 at((look.turned ? glm::vec2(uv.y, uv.x) : uv) * static_cast<float>(side));
  const Rgba texel = texture.at(at.x, at.y);
  return glm::vec4(glm::vec3(texel.r, texel.g, texel.b) * shade, 1) *
         (static_cast<float>(texel.a) / 255);
}

Rgba icon_pixel(const BlockTraits& traits, std::span<const BlockTexture> textures, int x, int y) {
  glm::vec4 sum(0);
  for (const float dy : {0.25F, 0.75F}) {
    for (const float dx : {0.25F, 0.75F}) {
      sum += sample_cube(traits, textures,
                         (glm::vec2(x, y) + glm::vec2(dx, dy)) * (2.0F / icon_size) - 1.0F);
    }
  }
  const glm::vec<4, std::uint8_t> mean(glm::vec3(sum) / std::max(sum.a, 1e-6F), sum.a / 4 * 255);
  return {mean.r, mean.g, mean.b, mean.a};
}

glm::ivec2 place_of(BlockId block) {
  return {block % icons_across, block / icons_across};
}

}  // namespace

IconSheet::IconSheet(const BlockTable& blocks, std::span<const BlockTexture> textures)
    : image_(icons_across * icon_size, (blocks.size() / icons_across + 1) * icon_size) {
  for (BlockId block = blocks.first_visible(); block < blocks.size(); ++block) {
    const glm::ivec2 corner = place_of(block) * icon_size;
    for (int y = 0; y < icon_size; ++y) {
      for (int x = 0; x < icon_size; ++x) {
        image_.at(corner.x + x, corner.y + y) = icon_pixel(blocks.traits(block), textures, x, y);
      }
    }
  }
}

glm::vec2 IconSheet::uv(BlockId block, glm::ivec2 corner) const {
  return glm::vec2((place_of(block) + corner) * icon_size) / glm::vec2(image_.width, image_.height);
}

}  // namespace terrapin::game
