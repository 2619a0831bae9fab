#include "client/ui/icons.hpp"

#include "client/ui/block_picture.hpp"
#include "client/ui/item_picture.hpp"

namespace terrapin::game {
namespace {

constexpr int icon_size = 80;
constexpr int icons_across = 12;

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

IconSheet::IconSheet(const GameContent& content)
    : blocks_(content.blocks),
      textures_(content.paint_textures()),
      image_(icons_across * icon_size, icons_across * icon_size),
      places_(icons_across * icons_across) {}

Result<IconSheet> IconSheet::create(const GameContent& content, Renderer& renderer) {
  IconSheet icons(content);
  return renderer.add_texture(icons.image_).map([&](TextureId texture) {
    icons.texture_ = texture;
    return std::move(icons);
  });
}

void IconSheet::draw(Canvas& canvas, Rect rect, Item item) {
  item.block = blocks_->default_of(item.block);
  if (is_block(item) && item.block < blocks_->first_visible()) {
    return;
  }
  auto place = std::ranges::find(places_, item, &Place::item);
  const bool is_new = place == places_.end();
  place = is_new ? std::ranges::min_element(places_, {}, &Place::last_frame) : place;
  *place = {item, frame_};
  const glm::ivec2 cell = cell_of_place(static_cast<int>(place - places_.begin()));
  if (is_new && is_block(item)) {
    const BlockPicture picture(*blocks_, textures_, item.block);
    draw_icon([&](glm::vec2 point) { return picture.at(point); }, cell * icon_size, image_);
  } else if (is_new) {
    const auto make_parts = kind_of(item).make_parts;
    const ItemPicture picture(make_parts != nullptr ? make_parts() : std::vector<ItemPart>(),
                              2 * icon_size);
    draw_icon([&](glm::vec2 point) { return picture.at(point); }, cell * icon_size, image_);
  }
  has_changed_ = has_changed_ || is_new;
  const glm::vec2 corner = glm::vec2(cell) / float{icons_across};
  canvas.image(rect, texture_, {corner, corner + 1.0F / icons_across});
}

Result<> IconSheet::upload(Renderer& renderer) {
  ++frame_;
  return has_changed_
             ? renderer.replace_texture(texture_, image_).map([&] { has_changed_ = false; })
             : Result<>();
}

}  // namespace terrapin::game
