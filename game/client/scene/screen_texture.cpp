#include "client/scene/screen_texture.hpp"

#include "client/ui/font.hpp"

namespace terrapin::game {
namespace {

constexpr int least_cell_width = 7;
constexpr int most_cell_width = 20;
constexpr double advance_ems = 0.602;  // of this font
constexpr double baseline_share = 0.79;
constexpr std::size_t most_glyphs = 4096;

std::uint8_t blend(Colour paper, Colour ink, int shift, int alpha) {
  return static_cast<std::uint8_t>(
      ((paper >> shift & 255) * (255 - alpha) + (ink >> shift & 255) * alpha) / 255);
}

}  // namespace

const Image& ScreenTexture::glyph_for(const Page::Cell& cell) {
  if (glyphs_.size() >= most_glyphs) {
    glyphs_.clear();
  }
  const auto [found, is_new] = glyphs_.try_emplace(
      {cell.letters[0], cell.letters[1], cell.bold ? 1U : 0U}, cell_pixels_.x, cell_pixels_.y);
  if (is_new && cell.letters[0] > ' ') {
    Font font(embedded::mono_font());
    // Lines and blocks are a little large, so that they meet their neighbours.
    const bool is_drawing = cell.letters[0] >= 0x2500 && cell.letters[0] < 0x25A0;
    font.resize(cell_pixels_.x / advance_ems * (is_drawing ? 1.08 : 1));
    for (const char32_t letter : std::span(cell.letters).first(cell.letters[1] != 0 ? 2 : 1)) {
      font.draw(FT_Get_Char_Index(font.face(), letter), is_drawing ? -3 * cell_pixels_.x : 0,
                static_cast<int>(baseline_share * cell_pixels_.y), cell.bold ? 0.045 : 0,
                found->second);
    }
  }
  return found->second;
}

void ScreenTexture::draw_cell(const Page& page, int index) {
  const Page::Cell& cell = page.cells[index];
  const Image& glyph = glyph_for(cell);
  const glm::ivec2 corner = glm::ivec2(index % page.columns, index / page.columns) * cell_pixels_;
  for (int y = 0; y < cell_pixels_.y; ++y) {
    const bool is_underline = cell.underlined && y == cell_pixels_.y * 9 / 10;
    for (int x = 0; x < cell_pixels_.x; ++x) {
      const int inked = is_underline ? 255 : glyph.at(x, y).a;
      const int alpha = index == page.cursor ? 255 - inked : inked;
      picture_.at(corner.x + x, corner.y + y) = {blend(cell.paper, cell.ink, 16, alpha),
                                                 blend(cell.paper, cell.ink, 8, alpha),
                                                 blend(cell.paper, cell.ink, 0, alpha), 255};
    }
  }
}

Result<TextureId> ScreenTexture::show(Renderer& renderer, const Terminal& terminal,
                                      glm::ivec2 pixels) {
  const std::shared_ptr<const Page> page = terminal.page();
  const glm::ivec2 cell =
      std::clamp(std::min(pixels.x / page->columns, pixels.y / page->rows / 2) + 1,
                 least_cell_width, most_cell_width) *
      glm::ivec2(1, 2);
  if (texture_ && page == shown_ && cell == cell_pixels_) {
    return *texture_;
  }
  const bool is_anew =
      cell != cell_pixels_ || page->columns != shown_->columns || page->rows != shown_->rows;
  if (is_anew) {
    cell_pixels_ = cell;
    picture_ = Image(page->columns * cell.x, page->rows * cell.y);
    glyphs_.clear();
  }
  for (int i = 0; i < std::ssize(page->cells); ++i) {
    if (is_anew || page->cells[i] != shown_->cells[i] || i == page->cursor || i == shown_->cursor) {
      draw_cell(*page, i);
    }
  }
  shown_ = page;
  return texture_ ? renderer.replace_texture(*texture_, picture_).map([&] { return *texture_; })
                  : renderer.add_texture(picture_).map(
                        [&](TextureId added) { return *(texture_ = added); });
}

ModelMesh make_screen_mesh() {
  ModelMesh mesh{.indices = {0, 2, 3, 0, 3, 1}};
  for (const glm::vec2 uv : {glm::vec2(0, 0), {1, 0}, {0, 1}, {1, 1}}) {
    mesh.vertices.push_back({{uv.x - 0.5F, 0.5F - uv.y, 0}, {0, 0, 1}, uv});
  }
  return mesh;
}

}  // namespace terrapin::game
