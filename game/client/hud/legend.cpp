#include "client/hud/legend.hpp"

#include "client/ui/key_labels.hpp"
#include "client/ui/widgets.hpp"

namespace terrapin::game {

void draw_legend(Canvas& canvas, const Bindings& bindings, bool on_pad, std::string_view head,
                 std::initializer_list<LegendKey> keys) {
  const auto lay_out = [&](glm::vec2 at, double opacity) {
    canvas.text(at, head, {faded(selection_colour, opacity), from_left});
    at.x += canvas.measure(head).x + 16;
    for (const auto& [control, text, opposite] : keys) {
      const bool is_wheel = control == Control::previous_slot && !on_pad;
      const Line key = is_wheel ? Line("Wheel") : control_label(bindings, control, on_pad);
      if (text.empty() || std::string_view(key).empty()) {
        continue;
      }
      at.x += draw_keycap(canvas, at, key, opacity) + 4;
      if (opposite && !is_wheel) {
        at.x += draw_keycap(canvas, at, control_label(bindings, *opposite, on_pad), opacity) + 4;
      }
      canvas.text(at + glm::vec2(2, 0), text, {faded(ink, opacity), from_left, Type::small});
      at.x += canvas.measure(text, Type::small).x + 16;
    }
    return at.x;
  };
  const Rect card =
      Rect::around(canvas.area().at(0.5F, 1) - glm::vec2(0, 128), {lay_out({}, 0) + 12, 34});
  canvas.fill(card, smoke, 9);
  lay_out(card.at(0, 0.5F) + glm::vec2(12, 0), 1);
}

}  // namespace terrapin::game
