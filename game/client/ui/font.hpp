// One of the built-in fonts at one size, by FreeType.
#pragma once

#include <ft2build.h>
#include FT_FREETYPE_H

#include <string_view>

#include "client/ui/font_files.hpp"
#include "terrapin/base/image.hpp"

namespace terrapin::game {

class Font {
 public:
  explicit Font(std::string_view file);
  ~Font() { FT_Done_FreeType(library_); }
  Font(const Font&) = delete;
  Font& operator=(const Font&) = delete;

  FT_Face face() const { return face_; }
  void resize(double em_pixels);
  /// Raises a picture's alpha. `x` is in 64ths of a pixel, and `bolder` a share of the em.
  void draw(unsigned glyph, int x, int baseline, double bolder, Image& picture) const;

 private:
  FT_Library library_ = nullptr;
  FT_Face face_ = nullptr;
  FT_Pos em_ = 0;
};

}  // namespace terrapin::game
