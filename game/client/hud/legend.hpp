// Keys and what they do, in a row over the hotbar.
#pragma once

#include "client/settings/bindings.hpp"
#include "client/ui/canvas.hpp"

namespace terrapin::game {

inline constexpr Rgba selection_colour{110, 220, 255, 255};

struct LegendKey {
  Control control;
  std::string_view text;  ///< Without one, the key is left out.
  std::optional<Control> opposite{};
};

void draw_legend(Canvas& canvas, const Bindings& bindings, bool on_pad, std::string_view head,
                 std::initializer_list<LegendKey> keys);

}  // namespace terrapin::game
