#include "client/hud/hints.hpp"

#include "client/ui/key_labels.hpp"
#include "client/ui/widgets.hpp"

namespace terrapin::game {
namespace {

constexpr double newcomer_seconds = 60;
constexpr double reminder_seconds = 6;
constexpr double fading_seconds = 1.5;
// These come to mind only once something has been built.
constexpr double builder_seconds = 180;
constexpr double caverns_seconds = 20;

constexpr std::array<std::pair<Control, std::string_view>, 11> hints{
    {{Control::forward, "Walk"},
     {Control::jump, "Jump"},
     {Control::dig, "Dig"},
     {Control::place, "Build"},
     {Control::inventory, "Choose blocks"},
     {Control::tools, "Shapes and brushes"},
     {Control::undo, "Undo"},
     {Control::fly, "Fly"},
     {Control::map, "Map"},
     {Control::phone, "Phone"},
     {Control::pause, "Menu and all controls"}}};

}  // namespace

void Hints::begin(bool is_new) {
  seconds_left_.fill(is_new ? newcomer_seconds : 0);
  seconds_left_[static_cast<int>(Control::pause)] = is_new ? newcomer_seconds : reminder_seconds;
  for (const Control control : {Control::tools, Control::undo}) {
    seconds_left_[static_cast<int>(control)] = is_new ? builder_seconds : 0;
  }
  caverns_seconds_left_ = is_new ? newcomer_seconds + caverns_seconds : 0;
}

void Hints::note(Control used) {
  double& left = seconds_left_[static_cast<int>(used)];
  left = std::min(left, 2 * fading_seconds);
}

void Hints::advance(double seconds) {
  for (double& left : seconds_left_) {
    left -= seconds;
  }
  caverns_seconds_left_ -= seconds;
}

void Hints::draw(Canvas& canvas, const Bindings& bindings, bool on_pad) const {
  glm::vec2 start(18, 28);
  const auto show = [&](Control control, std::string_view text, double seconds_left) {
    const double opacity = std::min(seconds_left / fading_seconds, 1.0);
    if (opacity <= 0) {
      return;
    }
    glm::vec2 at = start;
    const auto add = [&](std::string_view name) {
      at.x += name.empty() ? 0 : draw_keycap(canvas, at, name, opacity) + 4;
    };
    if (const Line label = control_label(bindings, control, on_pad); control != Control::forward) {
      // What has no button is in the menu.
      add(std::string_view(label).empty() ? control_label(bindings, Control::pause, on_pad)
                                          : label);
    } else if (on_pad) {
      add("Left stick");
    } else {
      for (const Control way : {Control::forward, Control::left, Control::back, Control::right}) {
        add(control_label(bindings, way, false));
      }
    }
    canvas.fill({at - glm::vec2(0, 11), at + glm::vec2(canvas.measure(text).x + 16, 13)},
                faded(smoke, 0.75 * opacity), 6);
    canvas.text(at + glm::vec2(8, 0), text, {faded(ink, opacity), from_left});
    start.y += static_cast<float>(30 * std::min(4 * opacity, 1.0));
  };
  for (const auto& [control, text] : hints) {
    show(control, text, seconds_left_[static_cast<int>(control)]);
  }
  show(Control::inventory, "Place a portal and walk in: caverns lie beyond",
       std::min(caverns_seconds_left_, caverns_seconds - caverns_seconds_left_));
}

}  // namespace terrapin::game
