#include <glm/common.hpp>

#include "client/actions.hpp"
#include "client/hud.hpp"
#include "client/hud_style.hpp"

namespace terrapin::game {
namespace {

std::string key(Action action) {
  return SDL_GetKeyName(
      SDL_GetKeyFromScancode(std::ranges::find(bindings, action, &Binding::action)->key));
}

}  // namespace

void draw_pause_card(Canvas& canvas) {
  using Row = std::array<std::string, 3>;
  const std::array rows{
      Row{"Paused", "Keyboard and mouse", "Gamepad"},
      Row{"Walk",
          fmt::format("{} {} {} {}", key(Action::forward), key(Action::left), key(Action::back),
                      key(Action::right)),
          "left stick"},
      Row{"Look", "mouse", "right stick"},
      Row{"Jump, rise", key(Action::jump), "A"},
      Row{"Sprint", "Shift", "click left stick"},
      Row{"Sneak, sink", key(Action::sneak) + " or Ctrl", "B"},
      Row{"Dig, place", "left, right click", "right, left trigger"},
      Row{"Pick a block", "middle click", "X"},
      Row{"Phone; from behind", key(Action::phone) + "; " + key(Action::viewpoint),
          "Back; pad right"},
      Row{"Ride or use, stop", key(Action::focus) + ", Shift-" + key(Action::focus), "X, B"},
      Row{"Choose a block", "1 to 9, wheel", "shoulder buttons"},
      Row{"Fly", key(Action::fly) + " or double jump", "Y"},
      Row{"Flying speed", key(Action::fly_slower) + " and " + key(Action::fly_faster),
          "pad down, up"},
      Row{"Time of day",
          fmt::format("{} and {}; {} stops it", key(Action::time_earlier), key(Action::time_later),
                      key(Action::time_freeze)),
          "click right stick; with B stops it"},
      Row{"Details, full screen", key(Action::details) + ", " + key(Action::full_screen),
          "pad left"},
      Row{"Console", "/, then help", ""},
      Row{"Resume", key(Action::pause) + " or click", "Start"},
      Row{"Save and quit", key(Action::quit), "Back"},
  };
  constexpr std::array column_x{0.0F, 180.0F, 390.0F};
  const float pitch = std::clamp((canvas.size().y - 50) / rows.size(), 17.0F, 26.0F);
  const glm::vec2 size(650, pitch * rows.size());
  const glm::vec2 corner = glm::floor((canvas.size() - size) / 2.0F);
  canvas.fill(Rect{corner, corner + size}.grown(24), {panel.r, panel.g, panel.b, 246}, 14);
  for (std::size_t row = 0; row < rows.size(); ++row) {
    for (std::size_t column = 0; column < column_x.size(); ++column) {
      const Rgba body = column == 0 ? faint_ink : ink;
      canvas.text(corner + glm::vec2(column_x[column],
                                     pitch * static_cast<float>(row) + (row > 0 ? 8.0F : 0.0F)),
                  rows[row][column], row == 0 ? accent : body);
    }
  }
}

}  // namespace terrapin::game
