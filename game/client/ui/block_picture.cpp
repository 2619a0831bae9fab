#include "client/ui/block_picture.hpp"

#include <glm/common.hpp>

namespace terrapin::game {
namespace {

// The eye looks down a cell's long diagonal. These make a cube fill the picture.
constexpr float width_a_metre = 0.85F;
constexpr float height_a_metre = 0.98F;
// A button is enlarged, but stays smaller than a block.
constexpr float least_half_side = 0.42F;
constexpr std::array face_shades{0.68F, 1.0F, 0.86F};

glm::vec2 project_point(const glm::vec3& p) {
  return {(p.x - p.z) * width_a_metre, ((p.x + p.z) / 2 - p.y) * height_a_metre};
}

bool is_flat(const ShapeBox& box) {
  const glm::dvec3 size = box.high - box.low;
  return std::min({size.x, size.y, size.z}) < 0.07;
}

}  // namespace

std::vector<ShapeBox> boxes_of(const BlockTraits& traits) {
  if (!traits.shape) {
    return {ShapeBox{}};
  }
  const unsigned joints =
      traits.shape->joining == Joining::rails ? side_bit(Face::east) | side_bit(Face::west) : 0;
  std::vector<ShapeBox> boxes = traits.shape->boxes;
  std::erase_if(boxes, [&](const ShapeBox& box) { return !box.is_there(joints); });
  return boxes;
}

BlockPicture::BlockPicture(const BlockTable& blocks, std::span<const BlockTexture> textures,
                           BlockId block)
    : textures_(textures) {
  if (blocks.type(block).faces_builder || !blocks.value(block, "mount").empty()) {
    block = blocks.with(block, "facing", "south").value_or(block);
  }
  const BlockTraits& traits = blocks.traits(block);
  add_parts(traits, {});
  if (traits.surface == Surface::cutout && traits.shape && traits.shape->joining == Joining::none &&
      std::ranges::all_of(traits.shape->boxes,
                          [](const ShapeBox& box) { return is_flat(box) && !box.texture; })) {
    flat_texture_ = traits.faces[index_of(Face::up)].texture;
  }
  if (const Result<BlockId> upper = blocks.with(block, "part", "upper")) {
    add_parts(blocks.traits(*upper), {0, 1, 0});
  } else if (const Result<BlockId> head = blocks.with(block, "part", "head");
             head && traits.shape) {
    add_parts(blocks.traits(*head), normal_of(traits.shape->facing));
  }
  fit();
}

void BlockPicture::add_parts(const BlockTraits& traits, BlockPos offset) {
  for (const ShapeBox& box : boxes_of(traits)) {
    parts_.push_back({box, &traits, corner_of(offset)});
  }
}

void BlockPicture::fit() {
  glm::vec2 low(9);
  glm::vec2 high(-9);
  for (const Part& part : parts_) {
    for (int corner = 0; corner < 8; ++corner) {
      const glm::bvec3 is_high(corner & 1, corner & 2, corner & 4);
      const glm::vec2 seen =
          project_point(glm::vec3(glm::mix(part.box.low, part.box.high, is_high)) + part.offset);
      low = glm::min(low, seen);
      high = glm::max(high, seen);
    }
  }
  middle_ = (low + high) / 2.0F;
  half_side_ = std::max({(high.x - low.x) / 1.96F, (high.y - low.y) / 1.96F, least_half_side});
}

glm::vec4 BlockPicture::texel(int texture, glm::vec2 uv, float shade) const {
  const BlockTexture& picture = textures_[texture];
  const int side = picture.colours.width / picture.blocks;
  const glm::ivec2 place(glm::clamp(uv, 0.0F, 0.999F) * static_cast<float>(side));
  const Rgba colour = picture.colours.at(place.x, place.y);
  return glm::vec4(glm::vec3(colour.r, colour.g, colour.b) * shade, 1) *
         (static_cast<float>(colour.a) / 255);
}

glm::vec4 BlockPicture::at(glm::vec2 point) const {
  if (flat_texture_) {
    return texel(*flat_texture_, (point + 1.0F) / 2.0F, 1);
  }
  point = middle_ + point * half_side_;
  const float across = point.x / (2 * width_a_metre);
  const glm::vec3 on_ray(across, -point.y / height_a_metre, -across);
  glm::vec4 colour(0);
  float nearest = -9;
  for (const auto& [box, traits, offset] : parts_) {
    const glm::vec3 to_high = glm::vec3(box.high) + offset - on_ray;
    const glm::vec3 to_low = glm::vec3(box.low) + offset - on_ray;
    const float entry = std::min({to_high.x, to_high.y, to_high.z});
    if (entry < nearest || entry < std::max({to_low.x, to_low.y, to_low.z})) {
      continue;
    }
    const glm::vec3 p = on_ray + entry - offset;
    const int axis = entry == to_high.y ? 1 : 2 * static_cast<int>(entry == to_high.z);
    const glm::vec2 uv =
        std::array{glm::vec2(1 - p.z, 1 - p.y), glm::vec2(p.x, p.z), glm::vec2(p.x, 1 - p.y)}[axis];
    if (const glm::vec4 seen =
            texel(box.texture.value_or(traits->faces[axis].texture), uv, face_shades[axis]);
        seen.a > 0) {
      colour = seen;
      nearest = entry;
    }
  }
  return colour;
}

}  // namespace terrapin::game
