#include "client/ui/widgets.hpp"

#include <glm/common.hpp>
#include <numbers>

#include "client/input/typing.hpp"

namespace terrapin::game {
namespace {

constexpr float rounding = 8;
constexpr std::size_t most_field_bytes = 400;

Rect padded(Rect rect) {
  return {rect.low + glm::vec2(12, 0), rect.high - glm::vec2(12, 0)};
}

// Returns the part that is left for the value.
Rect draw_row(Canvas& canvas, Rect rect, std::string_view label, const Touch& touch) {
  draw_plate(canvas, rect, touch);
  Rect rest = padded(rect);
  canvas.label(rest.cut_left(rest.size().x * 0.38F), label, {ink, from_left});
  return rest;
}

void draw_arrow(Canvas& canvas, glm::vec2 middle, float way, Rgba colour) {
  const std::array corners{middle + glm::vec2(4 * way, 0), middle + glm::vec2(-4, 6) * way,
                           middle + glm::vec2(-4, -6) * way};
  canvas.polygon(corners, colour);
}

}  // namespace

Rect draw_sheet(Ui& ui, std::string_view title, glm::vec2 most_size, bool& closes) {
  Canvas& canvas = ui.canvas;
  const Rect rect =
      Rect::around(canvas.area().middle(), glm::min(most_size, canvas.area().size() - 16.0F));
  canvas.fill(canvas.area(), {4, 10, 14, 120});
  return draw_panel(ui, title, rect, closes);
}

Rect draw_panel(Ui& ui, std::string_view title, Rect rect, bool& closes) {
  Canvas& canvas = ui.canvas;
  canvas.fill(rect, sheet, 16);
  canvas.stroke(rect, tile, 16, 1.5F);
  Rect inside = rect.grown(-20);
  Rect head = inside.cut_top(32, 12);
  const std::string_view way_back = ui.uses_pad ? "B" : "Esc";
  const Rect corner = head.cut_right(84);
  const bool is_over = corner.contains(ui.pointer);
  const float width = draw_keycap(canvas, corner.at(0, 0.5F), way_back);
  canvas.text(corner.at(0, 0.5F) + glm::vec2(width + 8, 0), "Back",
              {is_over ? accent : faint_ink, from_left});
  canvas.label(head, title, {accent, from_left, Type::title});
  closes = ui.take_back() ||
           (is_over && ui.event() != nullptr && ui.event()->type == SDL_MOUSEBUTTONDOWN);
  return inside;
}

void draw_plate(Canvas& canvas, Rect rect, const Touch& touch) {
  canvas.fill(rect, touch.hovered || touch.focused ? lit_tile : tile, rounding);
  if (touch.focused) {
    canvas.stroke(rect, accent, rounding, 2);
  }
}

float draw_keycap(Canvas& canvas, glm::vec2 at, std::string_view name, double opacity) {
  const float width = std::max(canvas.measure(name, Type::small).x + 14, 24.0F);
  const Rect cap{at - glm::vec2(0, 11), at + glm::vec2(width, 10)};
  canvas.fill({cap.low + glm::vec2(0, 4), cap.high + glm::vec2(0, 3)},
              faded({120, 126, 124, 255}, opacity), 5);
  canvas.fill(cap, faded({232, 230, 220, 255}, opacity), 5);
  canvas.text(cap.middle(), name, {faded(dark_ink, opacity), centred, Type::small});
  return width;
}

void draw_progress(Canvas& canvas, Rect rect, double share, double opacity) {
  const float radius = rect.size().y / 2;
  canvas.fill(rect, faded(lit_tile, opacity), radius);
  canvas.fill({rect.low, rect.at(static_cast<float>(std::clamp(share, 0.0, 1.0)), 1)},
              faded(accent, opacity), radius);
}

void draw_emblem(Canvas& canvas, glm::vec2 middle, float radius, double opacity) {
  const auto toward = [](int sixth, float turn = 0) {
    const float angle = (static_cast<float>(sixth) + turn) * std::numbers::pi_v<float> / 3;
    return glm::vec2(std::sin(angle), -std::cos(angle));
  };
  const auto plate = [&](glm::vec2 at, Rgba colour) {
    std::array<glm::vec2, 6> corners{};
    for (int i = 0; i < 6; ++i) {
      corners[i] = at + toward(i, 0.5F) * (radius * 0.225F);
    }
    canvas.polygon(corners, faded(colour, opacity));
  };
  for (const int limb : {0, 1, 2, 4, 5}) {
    const float turn = std::array{0.0F, -0.1F, 0.3F, 0.0F, -0.3F, 0.1F}[limb];
    canvas.disc(middle + toward(limb, turn) * (radius * (limb == 0 ? 0.88F : 0.8F)),
                radius * (limb == 0 ? 0.24F : 0.18F), faded({176, 214, 150, 255}, opacity));
  }
  canvas.disc(middle, radius * 0.74F, faded({30, 78, 62, 255}, opacity));
  plate(middle, accent);
  for (int i = 0; i < 6; ++i) {
    plate(middle + toward(i) * (radius * 0.445F), leaf);
  }
}

bool button(Ui& ui, Rect rect, std::string_view label, Tone tone) {
  const Touch touch = ui.touch(rect, label);
  if (tone == Tone::chief) {
    ui.canvas.fill(
        rect, touch.hovered || touch.focused ? Rgba{74, 142, 104, 255} : Rgba{52, 110, 82, 255},
        rounding);
  }
  draw_plate(ui.canvas, rect, touch);
  ui.canvas.label(rect.grown(-4), label, {tone == Tone::grave ? alarm : ink, centred});
  return touch.pressed;
}

bool tabs(Ui& ui, Rect rect, std::initializer_list<std::string_view> names, int& current) {
  const int count = static_cast<int>(names.size());
  const int before = std::exchange(current, (current + ui.take_page_step() + count) % count);
  if (ui.uses_pad) {
    draw_keycap(ui.canvas, rect.cut_left(32).at(0, 0.5F), "LB");
    draw_keycap(ui.canvas, rect.cut_right(32).at(0, 0.5F), "RB");
  }
  const float width = (rect.size().x + 6) / static_cast<float>(count) - 6;
  for (int index = 0; index < count; ++index) {
    const Rect tab = rect.cut_left(width);
    const std::string_view name = names.begin()[index];
    const Touch touch = ui.touch(tab, name);
    current = touch.pressed ? index : current;
    if (touch.focused || touch.hovered) {
      draw_plate(ui.canvas, tab, touch);
    }
    ui.canvas.label(tab, name, {index == current ? accent : faint_ink, centred});
    ui.canvas.fill({tab.at(0.1F, 1) - glm::vec2(0, 3), tab.at(0.9F, 1)},
                   index == current ? accent : tile, 1.5F);
  }
  return current != before;
}

bool field(Ui& ui, Rect rect, std::string_view placeholder, std::string& text, bool listens) {
  Canvas& canvas = ui.canvas;
  const Touch touch = ui.touch(rect, placeholder);
  if (std::string edited = text; (touch.focused || listens) && ui.event() != nullptr &&
                                 edit_text(edited, *ui.event()) &&
                                 edited.size() <= most_field_bytes) {
    std::erase(edited, '\n');
    text = std::move(edited);
  }
  const bool by_pad = touch.pressed && ui.event()->type == SDL_CONTROLLERBUTTONDOWN;
  ui.wants_keyboard |= by_pad;
  canvas.fill(rect, well, rounding);
  canvas.stroke(rect, touch.focused ? accent : lit_tile, rounding, touch.focused ? 2 : 1);
  const Rect inside = padded(rect);
  const float width = canvas.measure(text).x;
  const glm::vec2 start =
      inside.at(0, 0.5F) - glm::vec2(std::max(width + 2 - inside.size().x, 0.0F), 0);
  canvas.clip(inside);
  canvas.text(start + glm::vec2(text.empty() ? 4 : 0, 0), text.empty() ? placeholder : text,
              {text.empty() ? faded(faint_ink, 0.65) : ink, from_left});
  if (touch.focused || listens) {
    ui.caret = start + glm::vec2(width + 1, 0);
    canvas.fill(Rect::around(*ui.caret, {2, 20}), accent);
  }
  canvas.unclip();
  return touch.pressed && ui.event()->type == SDL_KEYDOWN;
}

RowChange slider(Ui& ui, Rect rect, std::string_view label, std::string_view value, double share) {
  const Touch touch = ui.touch(rect, label, true);
  Rect rest = draw_row(ui.canvas, rect, label, touch);
  ui.canvas.text(rest.cut_right(72, 12).at(1, 0.5F), value, {faint_ink, from_right, Type::small});
  const Rect track = Rect::around(rest.middle(), {rest.size().x, 6});
  draw_progress(ui.canvas, track, share);
  ui.canvas.disc(track.at(static_cast<float>(share), 0.5F), 8, ink);
  // A click on the label only focuses it.
  const bool slides = touch.dragged && ui.event() != nullptr && rest.grown(24).low.x < ui.pointer.x;
  return {touch, touch.step,
          slides ? std::optional<double>(
                       std::clamp((ui.pointer.x - track.low.x) / track.size().x, 0.0F, 1.0F))
                 : std::nullopt};
}

RowChange stepper(Ui& ui, Rect rect, std::string_view label, std::string_view value) {
  const Touch touch = ui.touch(rect, label, true);
  const Rect rest = draw_row(ui.canvas, rect, label, touch);
  ui.canvas.label(rest, value, {ink, centred});
  draw_arrow(ui.canvas, rest.at(0, 0.5F) + glm::vec2(4, 0), -1, accent);
  draw_arrow(ui.canvas, rest.at(1, 0.5F) - glm::vec2(4, 0), 1, accent);
  const bool clicks_left = touch.dragged && std::abs(ui.pointer.x - rest.low.x) < 24;
  const int pressed_step = clicks_left ? -1 : 1;
  return {touch, touch.pressed ? pressed_step : touch.step};
}

RowChange toggle(Ui& ui, Rect rect, std::string_view label, bool is_on) {
  const Touch touch = ui.touch(rect, label, true);
  draw_plate(ui.canvas, rect, touch);
  Rect rest = padded(rect);
  const Rect track = Rect::around(rest.cut_right(42).middle(), {42, 22});
  ui.canvas.label(rest, label, {ink, from_left});
  ui.canvas.fill(track, is_on ? Rgba{74, 160, 112, 255} : well, 11);
  ui.canvas.disc(track.middle() + glm::vec2(is_on ? 10 : -10, 0), 8, is_on ? ink : faint_ink);
  return {touch, touch.pressed ? 1 : touch.step};
}

}  // namespace terrapin::game
