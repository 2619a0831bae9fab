#include "client/ui/shaped_texts.hpp"

#include "client/scene/lettering.hpp"

namespace terrapin::game {
namespace {

constexpr std::size_t most_shaped_texts = 64;
constexpr std::size_t most_shaped_bytes = 2048;
constexpr int most_shaped_pixels = 4000;

}  // namespace

const ShapedTexts::Picture* ShapedTexts::find(std::string_view text, float line_pixels,
                                              float wrap_pixels) {
  const glm::vec2 form(line_pixels, wrap_pixels);
  auto kept = std::ranges::find_if(
      kept_, [&](const Kept& each) { return each.form == form && each.text == text; });
  if (kept == kept_.end()) {
    const bool is_full = kept_.size() == most_shaped_texts;
    kept = is_full ? std::ranges::min_element(kept_, {}, &Kept::used_in) : kept;
    if (text.size() > most_shaped_bytes || (is_full && kept->used_in == pass_)) {
      return nullptr;
    }
    const int width = wrap_pixels > 0 ? static_cast<int>(wrap_pixels) : most_shaped_pixels;
    const Image image = letter_at_size(text, line_pixels, std::min(width, most_shaped_pixels));
    const Result<TextureId> texture =
        is_full ? renderer_.replace_texture(kept->picture.texture, image).map([&] {
          return kept->picture.texture;
        })
                : renderer_.add_texture(image);
    if (!texture) {
      return nullptr;
    }
    kept = is_full ? kept : kept_.emplace(kept_.end());
    *kept = {std::string(text), form, {*texture, {image.width, image.height}}};
  }
  kept->used_in = pass_;
  return &kept->picture;
}

}  // namespace terrapin::game
