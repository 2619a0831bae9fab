// The two screens of sliders: the player's settings, which are saved, and the inspector's, which
// are not.
#include "client/menus/screen.hpp"
#include "platform/text.hpp"

namespace terrapin::game {
namespace {

void explain(Canvas& canvas, Rect rect, const Setting* setting) {
  if (setting != nullptr) {
    canvas.label(rect, Line("{}: {}", setting->label, setting->meaning),
                 {faint_ink, from_left, Type::small});
  }
}

void offer_defaults(Ui& ui, MenuContext& context, Rect rect, Panel page, bool saves) {
  if (!button(ui, rect, "Reset")) {
    return;
  }
  const Settings usual;
  Settings wanted = context.client.settings();
  for (const Setting& setting : all_settings()) {
    if (setting.panel == page) {
      must(setting.assign(wanted, setting.text(usual)));
    }
  }
  change_settings(context, wanted, saves);
}

class SettingsScreen final : public Screen {
 public:
  SettingsScreen() { focus = pages.size(); }

  void show(Ui& ui, MenuContext& context) override {
    Rect inside = draw_sheet(ui, "Settings", {640, 440}, context.requests.goes_back);
    tabs(ui, inside.cut_top(row_height, 12), {"Picture", "Game", "Input", "Body"}, page_);
    Rect foot = inside.cut_bottom(30, 8);
    Rect rows = ui.begin_scroll(inside, height_of_settings(pages[page_]) - 6, offset_);
    const Setting* current = show_settings(ui, context, pages[page_], rows, true);
    ui.end_scroll();
    offer_defaults(ui, context, foot.cut_right(80), pages[page_], true);
    explain(ui.canvas, foot, current);
  }

 private:
  static constexpr std::array pages{Panel::picture, Panel::game, Panel::input, Panel::body};

  int page_ = 0;
  float offset_ = 0;
};

class InspectorScreen final : public Screen {
 public:
  InspectorScreen() { focus = pages.size(); }

  bool pauses() const override { return false; }

  void show(Ui& ui, MenuContext& context) override {
    const Rect card = ui.canvas.area().grown(-10).cut_right(370).cut_top(370);
    ui.canvas.fill(card, sheet, 14);
    Rect inside = card.grown(-14);
    Rect head = inside.cut_top(28);
    draw_keycap(ui.canvas, head.cut_right(36).at(0, 0.5F), ui.uses_pad ? "B" : "Esc");
    ui.canvas.label(head, "Inspector", {accent, from_left, Type::title});
    tabs(ui, inside.cut_top(32, 10), {"Show", "Sky", "Physics", "Body"}, page_);
    Rect foot = inside.cut_bottom(44, 4);
    if (pages[page_] == Panel::sky) {
      show_clock(ui, context.client, inside);
    }
    const Setting* current = show_settings(ui, context, pages[page_], inside, false);
    offer_defaults(ui, context, foot.cut_right(70).cut_bottom(30), pages[page_], false);
    ui.canvas.text(foot.at(0, 1),
                   current != nullptr ? current->meaning : "changes here last until you quit",
                   {faint_ink, {0, 1}, Type::small, foot.size().x});
    const bool clicks_outside =
        context.press.key == mouse_keys + SDL_BUTTON_LEFT && !card.contains(ui.pointer);
    context.requests.resumes =
        ui.take_back() || clicks_outside || context.press.control == Control::inspector;
  }

 private:
  static constexpr std::array pages{Panel::overlays, Panel::sky, Panel::physics, Panel::body};

  static void show_clock(Ui& ui, Client& client, Rect& rows) {
    Clock clock = client.state().clock;
    constexpr double step_minutes = 20;
    const RowChange time =
        slider(ui, rows.cut_top(row_height), "Time of day", format_time(clock.minute_of_day()),
               clock.minute_of_day() / Clock::minutes_a_day);
    if (time.share) {
      clock.set(*time.share * (Clock::minutes_a_day - 1));
    }
    clock.shift(time.step * step_minutes);
    clock.frozen ^= toggle(ui, rows.cut_top(row_height), "Stop the clock", clock.frozen).step != 0;
    if (clock != client.state().clock) {
      client.act(actions::SetClock{clock});
    }
  }

  int page_ = 0;
};

}  // namespace

std::unique_ptr<Screen> make_settings_screen() {
  return std::make_unique<SettingsScreen>();
}

std::unique_ptr<Screen> make_inspector_screen() {
  return std::make_unique<InspectorScreen>();
}

}  // namespace terrapin::game
