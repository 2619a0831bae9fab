// What each key and button does, and rebinding them; and the list of console commands.
#include "client/menus/screen.hpp"
#include "client/ui/key_labels.hpp"

namespace terrapin::game {
namespace {

constexpr float line_pitch = 34;
constexpr float cell_width = 124;
constexpr int pad_column = 2;

constexpr std::array<std::array<std::string_view, 4>, 4> fixed_controls{
    {{"Walk", "", "", "Left stick"},
     {"Look", "Mouse", "", "Right stick"},
     {"Menu", "Escape", "", "Start"},
     {"Console", "/", "", "In the menu"}}};

class ControlsScreen final : public Screen {
 public:
  ControlsScreen() { focus = 1 + static_cast<int>(fixed_controls.size()); }

  bool is_listening() const override { return listening_.has_value(); }

  void show(Ui& ui, MenuContext& context) override {
    constexpr int rebindable = static_cast<int>(Control::pause);
    const bool was_listening = is_listening();
    Rect inside = draw_sheet(ui, "Controls", {680, 640}, context.requests.goes_back);
    if (was_listening) {
      take_press(context);
    }
    Rect foot = inside.cut_bottom(30, 8);
    Rect head = inside.cut_top(18);
    head.cut_right(14, 0);
    for (const std::string_view title : {"Gamepad", "Or", "Key"}) {
      ui.canvas.label(head.cut_right(cell_width), title, {leaf, centred, Type::small});
    }
    Rect rows = ui.begin_scroll(inside, line_pitch * (rebindable + fixed_controls.size()), offset_);
    for (const auto& words : fixed_controls) {
      Rect row = rows.cut_top(line_pitch - 4, 4);
      if (ui.touch(row, words[0]).focused) {
        draw_plate(ui.canvas, row, {});
      }
      for (int column = 3; column > 0; --column) {
        ui.canvas.label(row.cut_right(cell_width), words[column], {faint_ink, centred});
      }
      ui.canvas.label(row, words[0], {ink, from_left});
    }
    for (int control = 0; control < rebindable; ++control) {
      show_control(ui, context, rows.cut_top(line_pitch - 4, 4), static_cast<Control>(control),
                   was_listening);
    }
    ui.end_scroll();
    if (button(ui, foot.cut_right(80), "Reset")) {
      Settings wanted = context.client.settings();
      wanted.bindings = Bindings();
      change_settings(context, wanted, true);
    }
    const std::string_view usual =
        ui.uses_pad ? "A changes one, and X clears it" : "Click one to change it; Delete clears it";
    ui.canvas.label(foot, is_listening() ? "Escape or Start leaves it as it is" : usual,
                    {faint_ink, from_left, Type::small});
  }

 private:
  struct Cell {
    Control control;
    int column;
  };

  static void bind(MenuContext& context, Cell cell, int to) {
    Settings wanted = context.client.settings();
    Bindings& bindings = wanted.bindings;
    std::array keys = bindings[cell.control].keys;
    keys[cell.column % 2] = to;
    context.notices.check(
        cell.column == pad_column
            ? bindings.bind_pad(cell.control, pad_name(to))
            : bindings.bind_keys(cell.control,
                                 fmt::format("{},{}", key_name(keys[0]), key_name(keys[1]))));
    if (to != unbound && context.press.control && context.press.control != cell.control) {
      context.notices.say(
          fmt::format("That was taken from “{}”", label_of(*context.press.control)));
    }
    change_settings(context, wanted, true);
  }

  void take_press(MenuContext& context) {
    const Press& press = context.press;
    if (press.key == unbound && press.pad == unbound) {
      return;
    }
    const int pressed = listening_->column == pad_column ? press.pad : press.key;
    if (press.key != unbound && std::string_view(key_label(press.key)) == "/") {
      context.notices.say("That key opens the console", true);
    } else if (press.control != Control::pause && pressed != unbound &&
               (press.pad != unbound || key_name(pressed) != "none")) {
      bind(context, *listening_, pressed);
    }
    listening_.reset();
  }

  void show_control(Ui& ui, MenuContext& context, Rect row, Control control, bool was_listening) {
    ui.canvas.label(row.cut_left(row.size().x - 3 * (cell_width + 6)), label_of(control),
                    {ink, from_left});
    const Binding& binding = context.client.preferences.bindings[control];
    for (int column = 0; column <= pad_column; ++column) {
      const Rect rect = row.cut_left(cell_width);
      const bool is_pad = column == pad_column;
      const Touch touch = ui.touch(rect, Line("{} {}", name_of(control), column));
      const bool is_asking =
          listening_ && listening_->control == control && listening_->column == column;
      draw_plate(ui.canvas, rect, is_asking ? Touch{.focused = true} : touch);
      const Line name = is_pad ? pad_label(binding.pad) : key_label(binding.keys[column]);
      ui.canvas.label(rect, is_asking ? Line("Press a {}", is_pad ? "button" : "key") : name,
                      {is_asking ? accent : ink, centred});
      if (touch.pressed) {
        listening_ = {control, column};
      } else if (touch.focused && !was_listening &&
                 (ui.key() == SDLK_DELETE || context.press.pad == SDL_CONTROLLER_BUTTON_X)) {
        bind(context, {control, column}, unbound);
      }
    }
  }

  std::optional<Cell> listening_;
  float offset_ = 0;
};

class CommandsScreen final : public Screen {
 public:
  explicit CommandsScreen(std::span<const CommandInfo> commands)
      : commands_(commands.begin(), commands.end()) {}

  void show(Ui& ui, MenuContext& context) override {
    const Rect inside = draw_sheet(ui, "Console commands", {820, 640}, context.requests.goes_back);
    Rect rows = ui.begin_scroll(inside, line_pitch * static_cast<float>(commands_.size()), offset_);
    for (const CommandInfo& command : commands_) {
      Rect row = rows.cut_top(line_pitch - 4, 4);
      draw_plate(ui.canvas, row, ui.touch(row, command.name));
      row.cut_left(4);
      ui.canvas.label(row.cut_left(92), command.name, {accent, from_left});
      ui.canvas.label(row.cut_left(row.size().x * 0.46F), command.usage,
                      {faint_ink, from_left, Type::small});
      ui.canvas.label(row, command.meaning, {ink, from_left, Type::small});
    }
    ui.end_scroll();
  }

 private:
  std::vector<CommandInfo> commands_;
  float offset_ = 0;
};

}  // namespace

std::unique_ptr<Screen> make_controls_screen() {
  return std::make_unique<ControlsScreen>();
}

std::unique_ptr<Screen> make_commands_screen(std::span<const CommandInfo> commands) {
  return std::make_unique<CommandsScreen>(commands);
}

}  // namespace terrapin::game
