// The parts that screens are made of.
#pragma once

#include "client/ui/ui.hpp"

namespace terrapin::game {

inline constexpr float row_height = 36;
inline constexpr float row_pitch = row_height + 6;
inline constexpr glm::vec2 centred(0.5F, 0.5F);
inline constexpr glm::vec2 from_left(0, 0.5F);
inline constexpr glm::vec2 from_right(1, 0.5F);

/// Dims the world and draws a titled sheet in the middle. Returns its inside.
Rect draw_sheet(Ui& ui, std::string_view title, glm::vec2 most_size, bool& closes);
/// The same at a place of its own, with the world left as it is.
Rect draw_panel(Ui& ui, std::string_view title, Rect rect, bool& closes);
/// The plate behind anything that can be focused.
void draw_plate(Canvas& canvas, Rect rect, const Touch& touch);
/// A key's or a button's name, from the middle of its left side. Returns its width.
float draw_keycap(Canvas& canvas, glm::vec2 at, std::string_view name, double opacity = 1);
void draw_progress(Canvas& canvas, Rect rect, double share, double opacity = 1);
/// A terrapin's shell.
void draw_emblem(Canvas& canvas, glm::vec2 middle, float radius, double opacity = 1);

enum class Tone : std::uint8_t { plain, chief, grave };
bool button(Ui& ui, Rect rect, std::string_view label, Tone tone = Tone::plain);
/// The shoulder buttons and the page keys turn them too. True on a change.
bool tabs(Ui& ui, Rect rect, std::initializer_list<std::string_view> names, int& current);
/// True on Enter. With `listens`, it takes typing even when it lacks the focus.
bool field(Ui& ui, Rect rect, std::string_view placeholder, std::string& text,
           bool listens = false);

/// A row with a label, which shows a value. Each says how the player changed that.
struct RowChange {
  Touch touch;
  int step = 0;
  std::optional<double> share;
};
RowChange slider(Ui& ui, Rect rect, std::string_view label, std::string_view value, double share);
RowChange stepper(Ui& ui, Rect rect, std::string_view label, std::string_view value);
RowChange toggle(Ui& ui, Rect rect, std::string_view label, bool is_on);

}  // namespace terrapin::game
