#include "client/ui/icons.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/vec4.hpp>

#include "client/ui/item_picture.hpp"

namespace terrapin::game {
namespace {

constexpr int icon_size = 80;
constexpr int icons_across = 16;

// The colour, times its alpha, at a point of the icon; each coordinate is -1..1, y downward. The
// eye looks down the cell's long diagonal.
glm::vec4 sample_block(const BlockTraits& traits, std::span<const ShapeBox> boxes,
                       std::span<const BlockTexture> textures, glm::vec2 point) {
  const float across = point.x / 1.7F;
  const glm::vec3 on_ray(across, -point.y / 0.98F, -across);
  glm::vec4 colour(0);
  float nearest = -9;
  for (const ShapeBox& box : boxes) {
    const glm::vec3 to_high = glm::vec3(box.high) - on_ray;
    const glm::vec3 to_low = glm::vec3(box.low) - on_ray;
    const float entry = std::min({to_high.x, to_high.y, to_high.z});
    if (entry < nearest || entry < std::max({to_low.x, to_low.y, to_low.z})) {
      continue;
    }
    const glm::vec3 at = glm::clamp(on_ray + entry, 0.0F, 0.999F);
    const int axis = entry == to_high.y ? 1 : 2 * static_cast<int>(entry == to_high.z);
    const glm::vec2 uv = std::array{glm::vec2(0.999F - at.z, 0.999F - at.y), glm::vec2(at.x, at.z),
                                    glm::vec2(at.x, 0.999F - at.y)}[axis];
    const BlockTexture& texture = textures[traits.faces[axis].texture];
    const int side = texture.colours.width / texture.blocks;
    const glm::ivec2 place(uv * static_cast<float>(side));
    if (const Rgba texel = texture.colours.at(place.x, place.y); texel.a > 0) {
      colour = glm::vec4(
                   glm::vec3(texel.r, texel.g, texel.b) * std::array{0.66F, 1.0F, 0.84F}[axis], 1) *
               (static_cast<float>(texel.a) / 255);
      nearest = entry;
    }
  }
  return colour;
}

template <class Sample>
void draw_icon(Sample sample, glm::ivec2 corner, Image& image) {
  for (int i = 0; i < icon_size * icon_size; ++i) {
    const glm::ivec2 pixel(i % icon_size, i / icon_size);
    glm::vec4 sum(0);
    for (const glm::vec2 within : {glm::vec2(0.25F, 0.25F), glm::vec2(0.75F, 0.25F),
                                   glm::vec2(0.25F, 0.75F), glm::vec2(0.75F, 0.75F)}) {
      sum += sample((glm::vec2(pixel) + within) * (2.0F / icon_size) - 1.0F);
    }
    const glm::vec<4, std::uint8_t> mean(glm::vec3(sum) / std::max(sum.a, 1e-6F), sum.a / 4 * 255);
    image.at(corner.x + pixel.x, corner.y + pixel.y) = {mean.r, mean.g, mean.b, mean.a};
  }
}

glm::ivec2 cell_of_place(int place) {
  return {place % icons_across, place / icons_across};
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

Line item_label(const GameContent& content, Item item) {
  std::array<char, 64> letters{};
  const std::string_view name =
      (is_block(item) ? std::string_view(content.blocks->type(item.block).name)
                      : kind_of(item).name)
          .substr(0, letters.size());
  std::ranges::replace_copy(name, letters.begin(), '_', ' ');
  letters[0] = static_cast<char>(std::toupper(letters[0]));
  return Line("{}", std::string_view(letters.data(), name.size()));
}

Result<IconSheet> IconSheet::create(const GameContent& content, Renderer& renderer) {
  const std::vector<BlockTexture> textures = content.paint_textures();
  const BlockTable& blocks = *content.blocks;
  IconSheet icons;
  icons.first_item_place_ = static_cast<int>(blocks.types().size());
  const int rows =
      (icons.first_item_place_ + static_cast<int>(all_item_kinds().size())) / icons_across + 1;
  Image image(icons_across * icon_size, rows * icon_size);
  icons.uv_size_ = 1.0F / glm::vec2(icons_across, rows);
  icons.block_places_.resize(blocks.size());
  for (BlockId block = blocks.first_visible(); block < blocks.size(); ++block) {
    icons.block_places_[block] = static_cast<int>(&blocks.type(block) - blocks.types().data());
    if (block == blocks.default_of(block)) {
      const std::vector<ShapeBox> boxes = boxes_of(blocks.traits(block));
      const auto sample = [&](glm::vec2 point) {
        return sample_block(blocks.traits(block), boxes, textures, point);
      };
      draw_icon(sample, cell_of_place(icons.block_places_[block]) * icon_size, image);
    }
  }
  for (int kind = 0; kind < std::ssize(all_item_kinds()); ++kind) {
    if (const auto make_parts = all_item_kinds()[kind].make_parts) {
      const ItemPicture picture(make_parts(), 2 * icon_size);
      draw_icon([&](glm::vec2 point) { return picture.at(point); },
                cell_of_place(icons.first_item_place_ + kind) * icon_size, image);
    }
  }
  return renderer.add_texture(image).map([&](TextureId texture) {
    icons.texture_ = texture;
    return std::move(icons);
  });
}

void IconSheet::draw(Canvas& canvas, Rect rect, Item item) const {
  const int place = is_block(item) ? block_places_[item.block] : first_item_place_ + item.kind;
  const glm::vec2 corner = glm::vec2(cell_of_place(place)) * uv_size_;
  canvas.image(rect, texture_, {corner, corner + uv_size_});
}

}  // namespace terrapin::game
