// Text in any script that the font covers, shaped and set in both directions.
#pragma once

#include <string_view>

#include "terrapin/base/image.hpp"

namespace terrapin::game {

/// Centred, and wrapped at the largest size that fits. It only raises the picture's alpha.
void letter(std::string_view text, Image& picture);
/// White, at one size and from the left, in a picture that just holds it. It wraps at `most_width`.
Image letter_at_size(std::string_view text, double line_pixels, int most_width);

}  // namespace terrapin::game
