#include "client/menus/screen.hpp"
#include "client/ui/key_labels.hpp"

namespace terrapin::game {
namespace {

class PauseScreen final : public Screen {
 public:
  float covered_width() const override { return covered_width_; }

  void show(Ui& ui, MenuContext& context) override {
    constexpr float width = 300;
    Canvas& canvas = ui.canvas;
    Rect rest = canvas.area();
    const float left = std::clamp(rest.size().x * 0.06F, 20.0F, 90.0F);
    covered_width_ = left + width;
    constexpr Rgba shade{8, 17, 22, 226};
    canvas.fill(rest.cut_left(left + width, 0), shade);
    canvas.shade(rest.cut_left(260, 0), shade, faded(shade, 0.15));
    canvas.fill(rest, faded(shade, 0.15));

    const float height = std::min(canvas.area().size().y - 24, 515.0F);
    Rect column = Rect::around({left + width / 2, canvas.area().middle().y}, {width, height});
    Rect head = column.cut_top(64, height / 24);
    draw_emblem(canvas, head.cut_left(64, 12).middle() + glm::vec2(0, 2), 31);
    canvas.text(head.at(0, 0.06F), "Terrapin", {.colour = accent, .type = Type::title});
    canvas.label({head.at(0, 0.56F), head.high}, title_of(context.client), {faint_ink});

    const float pitch = (column.size().y + 6) / 9;
    const auto row = [&] { return column.cut_top(pitch - 6); };
    MenuRequests& requests = context.requests;
    const auto link = [&](Rect rect, std::string_view label, auto make) {
      if (button(ui, rect, label)) {
        requests.opens = make();
      }
    };
    requests.resumes = button(ui, row(), "Resume", Tone::chief) || ui.take_back();
    Rect pair = row();
    link(pair.cut_left(width / 3 - 4), "Blocks", [&] { return make_inventory_screen(context); });
    link(pair.cut_left(width / 3 - 4), "Build", [&] { return make_build_screen(context); });
    link(pair, "Map", [&] { return make_map_screen(context.client); });
    pair = row();
    link(pair.cut_left(width / 2 - 3), "Worlds", [&] { return make_worlds_screen(context); });
    link(pair, "History", make_history_screen);
    pair = row();
    const bool is_remote = context.client.is_remote();
    if (context.client.player().role == Role::owner) {
      link(pair.cut_left(width * 0.44F), "Invite friends", make_invite_screen);
    }
    if (context.client.state().is_shared) {
      link(pair.cut_left(pair.size().x * 0.58F - 3), "Players", make_players_screen);
    }
    link(pair, "Join", [&] { return make_join_screen(context.worlds.folders); });
    link(row(), "Settings", make_settings_screen);
    link(row(), "Controls", make_controls_screen);
    pair = row();
    link(pair.cut_left(width / 2 - 3), "Inspector", make_inspector_screen);
    requests.opens_console = button(ui, pair, "Console");
    if (button(ui, row(), "Screenshot")) {
      requests.takes_screenshot = requests.resumes = true;
    }
    const Rect last = row();
    const std::string_view quit = is_remote ? "Quit" : "Save and quit";
    if (button(ui, last, cannot_save_ ? "Quit, and lose those edits" : quit) ||
        context.press.key == SDL_SCANCODE_Q) {
      requests.quits = context.client.save() || std::exchange(cannot_save_, true);
    }
    if (!ui.uses_pad) {
      draw_keycap(canvas, last.at(1, 0.5F) - glm::vec2(36, 0), key_label(SDL_SCANCODE_Q), 0.8);
    }
  }

 private:
  float covered_width_ = 0;
  bool cannot_save_ = false;
};

}  // namespace

std::unique_ptr<Screen> make_pause_screen() {
  return std::make_unique<PauseScreen>();
}

}  // namespace terrapin::game
