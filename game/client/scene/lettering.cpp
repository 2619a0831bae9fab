#include "client/scene/lettering.hpp"

#include <raqm.h>

#include <algorithm>
#include <memory>

#include <span>

#include "client/ui/font.hpp"
#include "platform/text.hpp"

namespace terrapin::game {
namespace {

constexpr double line_ems = 1.18;
constexpr double bolder = 0.035;  // to be read from afar
constexpr double most_em_of_height = 0.36;
constexpr double least_em_pixels = 4;
// Under this share of the largest size, a long word is broken and not made smaller still.
constexpr double breaking_size = 0.4;

// In the order in which they stand, from the left. Lengths are in 64ths of a pixel.
std::vector<raqm_glyph_t> shape(const Font& font, std::u32string_view line) {
  const std::vector<std::uint32_t> letters(line.begin(), line.end());
  const std::unique_ptr<raqm_t, decltype(&raqm_destroy)> run(raqm_create(), raqm_destroy);
  std::size_t count = 0;
  const bool laid = !letters.empty() && raqm_set_text(run.get(), letters.data(), letters.size()) &&
                    raqm_set_freetype_face(run.get(), font.face()) &&
                    raqm_set_freetype_load_flags(run.get(), FT_LOAD_NO_HINTING) &&
                    raqm_layout(run.get());
  const raqm_glyph_t* glyphs = laid ? raqm_get_glyphs(run.get(), &count) : nullptr;
  return {glyphs, glyphs + count};
}

int width_of(std::span<const raqm_glyph_t> glyphs) {
  int width = 0;
  for (const raqm_glyph_t& glyph : glyphs) {
    width += glyph.x_advance;
  }
  return width;
}

// How many letters go on the first line; 0 if a word would have to be broken and may not.
std::size_t fit_line(const Font& font, std::u32string_view text, int width, bool may_break) {
  std::vector<int> advances(text.size());
  for (const raqm_glyph_t& glyph : shape(font, text)) {
    advances[std::min<std::size_t>(glyph.cluster, text.size() - 1)] += glyph.x_advance;
  }
  std::size_t count = 0;
  for (; count < text.size() && advances[count] <= width; ++count) {
    width -= advances[count];
  }
  const std::size_t space = count == text.size() ? count : text.rfind(U' ', count);
  if (space != std::u32string_view::npos && space > 0) {
    return space;
  }
  return may_break ? std::max<std::size_t>(count, 1) : 0;
}

// None if it cannot be done.
std::vector<std::u32string_view> wrap(const Font& font, std::u32string_view text, int width,
                                      bool may_break) {
  std::vector<std::u32string_view> lines;
  while (!text.empty()) {
    const std::u32string_view paragraph = text.substr(0, text.find(U'\n'));
    const std::size_t count = paragraph.empty() ? 0 : fit_line(font, paragraph, width, may_break);
    if (count == 0 && !paragraph.empty()) {
      return {};
    }
    lines.push_back(text.substr(0, count));
    text.remove_prefix(count);
    text.remove_prefix(text.starts_with(U' ') || text.starts_with(U'\n') ? 1 : 0);
  }
  return lines;
}

void draw_line(const Font& font, std::span<const raqm_glyph_t> glyphs, int x, double baseline,
               double own_bolder, Image& picture) {
  for (const raqm_glyph_t& glyph : glyphs) {
    font.draw(glyph.index, x + glyph.x_offset, static_cast<int>(baseline) - glyph.y_offset / 64,
              own_bolder, picture);
    x += glyph.x_advance;
  }
}

}  // namespace

Image letter_at_size(std::string_view text, double line_pixels, int most_width) {
  const std::u32string letters = decode_utf8(text).value_or(U"\uFFFD");
  Font font(embedded::font());
  font.resize(line_pixels / line_ems);
  std::vector<std::vector<raqm_glyph_t>> lines;
  int width = 0;
  for (const std::u32string_view line : wrap(font, letters, 64 * most_width, true)) {
    width = std::max(width, width_of(lines.emplace_back(shape(font, line))));
  }
  Image picture(width / 64 + 2,
                static_cast<int>(line_pixels) * std::max<int>(static_cast<int>(lines.size()), 1));
  std::ranges::fill(picture.pixels, Rgba{255, 255, 255, 0});
  double baseline = 0.94 * line_pixels / line_ems + 0.5;
  for (const std::vector<raqm_glyph_t>& glyphs : lines) {
    draw_line(font, glyphs, 0, baseline, 0, picture);
    baseline += line_pixels;
  }
  return picture;
}

void letter(std::string_view text, Image& picture) {
  const std::u32string letters = decode_utf8(text).value_or(U"\uFFFD");
  Font font(embedded::font());
  const double largest = most_em_of_height * picture.height;
  double em = largest;
  std::vector<std::u32string_view> lines;
  for (;; em *= 0.92) {
    font.resize(em);
    lines = wrap(font, letters, 63 * picture.width, em < breaking_size * largest);
    if (em < least_em_pixels ||
        (!lines.empty() && static_cast<double>(lines.size()) * line_ems * em <= picture.height)) {
      break;
    }
  }
  double baseline =
      (picture.height - static_cast<double>(lines.size()) * line_ems * em) / 2 + 0.94 * em;
  for (const std::u32string_view line : lines) {
    const std::vector<raqm_glyph_t> glyphs = shape(font, line);
    draw_line(font, glyphs, (64 * picture.width - width_of(glyphs)) / 2, baseline, bolder, picture);
    baseline += line_ems * em;
  }
}

}  // namespace terrapin::game
