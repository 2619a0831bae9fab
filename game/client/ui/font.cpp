#include "client/ui/font.hpp"

#include FT_OUTLINE_H

#include <algorithm>
#include <new>

namespace terrapin::game {

Font::Font(std::string_view file) {
  if (FT_Init_FreeType(&library_) != 0 ||
      FT_New_Memory_Face(library_, reinterpret_cast<const FT_Byte*>(file.data()), std::ssize(file),
                         0, &face_) != 0) {
    throw std::bad_alloc();  // the font is built in, so nothing else can fail
  }
}

void Font::resize(double em_pixels) {
  em_ = static_cast<FT_Pos>(em_pixels * 64);
  FT_Set_Char_Size(face_, 0, em_, 72, 72);
}

void Font::draw(unsigned glyph, int x, int baseline, double bolder, Image& picture) const {
  if (FT_Load_Glyph(face_, glyph, FT_LOAD_NO_HINTING | FT_LOAD_NO_BITMAP) != 0) {
    return;
  }
  FT_GlyphSlot slot = face_->glyph;
  FT_Outline_Embolden(&slot->outline, static_cast<FT_Pos>(static_cast<double>(em_) * bolder));
  FT_Outline_Translate(&slot->outline, x & 63, 0);
  const int rows =
      FT_Render_Glyph(slot, FT_RENDER_MODE_NORMAL) == 0 ? static_cast<int>(slot->bitmap.rows) : 0;
  for (int row = 0; row < rows; ++row) {
    for (int column = 0; column < static_cast<int>(slot->bitmap.width); ++column) {
      const int across = (x >> 6) + slot->bitmap_left + column;
      const int down = baseline - slot->bitmap_top + row;
      if (across >= 0 && across < picture.width && down >= 0 && down < picture.height) {
        std::uint8_t& alpha = picture.at(across, down).a;
        alpha = std::max(alpha, slot->bitmap.buffer[row * slot->bitmap.pitch + column]);
      }
    }
  }
}

}  // namespace terrapin::game
