#include "client/ui/ui.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include "client/ui/keyboard.hpp"

namespace terrapin::game {
namespace {

constexpr float wheel_points = 60;
constexpr float bar_width = 6;

}  // namespace

void Ui::read_key(const SDL_Keysym& key) {
  const auto is = [&](SDL_Keycode code) { return key.sym == code ? 1 : 0; };
  move_ = {is(SDLK_RIGHT) - is(SDLK_LEFT), is(SDLK_DOWN) - is(SDLK_UP)};
  cycle_ = is(SDLK_TAB) * ((key.mod & KMOD_SHIFT) != 0 ? -1 : 1);
  page_step_ = is(SDLK_PAGEDOWN) - is(SDLK_PAGEUP);
  accepts_ = event_->key.repeat == 0 && (key.sym == SDLK_RETURN || key.sym == SDLK_KP_ENTER);
  backs_ = event_->key.repeat == 0 && key.scancode == SDL_SCANCODE_ESCAPE;
}

void Ui::read_pad(int button) {
  const auto is = [&](SDL_GameControllerButton which) { return button == which ? 1 : 0; };
  move_ = {is(SDL_CONTROLLER_BUTTON_DPAD_RIGHT) - is(SDL_CONTROLLER_BUTTON_DPAD_LEFT),
           is(SDL_CONTROLLER_BUTTON_DPAD_DOWN) - is(SDL_CONTROLLER_BUTTON_DPAD_UP)};
  page_step_ = is(SDL_CONTROLLER_BUTTON_RIGHTSHOULDER) - is(SDL_CONTROLLER_BUTTON_LEFTSHOULDER);
  accepts_ = button == SDL_CONTROLLER_BUTTON_A;
  backs_ = button == SDL_CONTROLLER_BUTTON_B;
}

void Ui::read(const SDL_Event& event, float points_a_unit) {
  switch (event.type) {
    case SDL_MOUSEMOTION:
      pointer = glm::vec2(event.motion.x, event.motion.y) * points_a_unit;
      points_ = true;
      dragged_ = (event.motion.state & SDL_BUTTON_LMASK) != 0 ? dragged_ : -1;
      break;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
      pointer = glm::vec2(event.button.x, event.button.y) * points_a_unit;
      points_ = true;
      clicks_ = event.type == SDL_MOUSEBUTTONDOWN && event.button.button == SDL_BUTTON_LEFT;
      break;
    case SDL_MOUSEWHEEL:
      wheel_ = static_cast<float>(event.wheel.y);
      break;
    case SDL_KEYDOWN:
      read_key(event.key.keysym);
      break;
    case SDL_CONTROLLERBUTTONDOWN:
      read_pad(event.cbutton.button);
      break;
    default:
      break;
  }
}

void Ui::begin(const SDL_Event* event, float points_a_unit) {
  event_ = event;
  ++passes_;
  widgets_.clear();
  caret.reset();
  move_ = {0, 0};
  cycle_ = page_step_ = 0;
  wheel_ = 0;
  clicks_ = accepts_ = backs_ = false;
  if (event != nullptr) {
    read(*event, points_a_unit);
  }
}

// The nearest that lies that way; one in line is much preferred.
void Ui::move_focus() {
  const Rect from = widgets_[focus].rect;
  const bool from_scrolls = widgets_[focus].scrolls;
  const int along = move_.x != 0 ? 0 : 1;
  const int across = 1 - along;
  float least = std::numeric_limits<float>::max();
  for (int index = 0; index < next_widget(); ++index) {
    const Rect& to = widgets_[index].rect;
    const float ahead =
        move_[along] > 0 ? to.low[along] - from.high[along] : from.low[along] - to.high[along];
    const float aside = std::max(
        {to.low[across] - from.high[across] + 1, from.low[across] - to.high[across] + 1, 0.0F});
    // What is scrolled out of sight still comes before what is beyond its list.
    const float cost = ahead + 4 * aside + 0.01F * std::abs(to.low[across] - from.low[across]) +
                       (from_scrolls && along == 1 && !widgets_[index].scrolls ? 1e4F : 0);
    if (ahead > -1 && cost < least && (along == 1 || aside == 0)) {
      least = cost;
      focus = index;
    }
  }
}

void Ui::end() {
  if (event_ != nullptr && event_->type == SDL_MOUSEBUTTONUP) {
    dragged_ = -1;
  }
  // An event may have turned the page, and then the focus is one of the next pass's widgets.
  if (widgets_.empty() || (event_ != nullptr && move_ == glm::ivec2(0) && cycle_ == 0)) {
    return;
  }
  focus = (std::min(focus, next_widget() - 1) + cycle_ + next_widget()) % next_widget();
  if (move_ != glm::ivec2(0)) {
    move_focus();
  }
  if (move_ != glm::ivec2(0) || cycle_ != 0) {
    points_ = false;
    reveals_focus_ = true;
  }
}

Touch Ui::touch(Rect rect, std::string_view name, bool takes_steps) {
  const int index = next_widget();
  widgets_.push_back({rect, std::string(name), window_.has_value()});
  Touch touch{.hovered =
                  points_ && rect.contains(pointer) && (!window_ || window_->contains(pointer))};
  if (touch.hovered && std::exchange(clicks_, false)) {
    focus = dragged_ = index;
    touch.pressed = true;
  }
  touch.focused = focus == index;
  touch.dragged = dragged_ == index;
  if (touch.focused) {
    touch.pressed |= std::exchange(accepts_, false);
    touch.step = takes_steps ? std::exchange(move_.x, 0) : 0;
    if (window_ && std::exchange(reveals_focus_, false)) {
      *offset_ += std::max(rect.high.y + 4 - window_->high.y, 0.0F) -
                  std::max(window_->low.y + 4 - rect.low.y, 0.0F);
    }
  }
  return touch;
}

Rect Ui::begin_scroll(Rect window, float content_height, float& offset) {
  constexpr int bar_widget = 1 << 20;
  const float height = window.size().y;
  const float most = std::max(content_height - height, 0.0F);
  offset -= take_wheel(window) * wheel_points;
  if (most > 0) {
    const Rect bar = window.cut_right(bar_width, 8);
    const float length = std::max(height * height / content_height, 24.0F);
    dragged_ =
        bar.grown(6).contains(pointer) && std::exchange(clicks_, false) ? bar_widget : dragged_;
    offset = dragged_ == bar_widget
                 ? (pointer.y - bar.low.y - length / 2) / (height - length) * most
                 : offset;
    const float top = bar.low.y + std::clamp(offset / most, 0.0F, 1.0F) * (height - length);
    canvas.fill(bar, tile, 3);
    canvas.fill({{bar.low.x, top}, {bar.high.x, top + length}}, faded(faint_ink, 0.7), 3);
  }
  offset = std::clamp(offset, 0.0F, most);
  window_ = window;
  offset_ = &offset;
  canvas.clip({window.low - glm::vec2(2, 0), window.high + glm::vec2(2, 0)});
  return {{window.low.x, window.low.y - offset},
          {window.high.x, window.low.y - offset + content_height}};
}

void Ui::end_scroll() {
  canvas.unclip();
  window_.reset();
}

SDL_Keycode Ui::key() const {
  return event_ != nullptr && event_->type == SDL_KEYDOWN ? shortcut_key(event_->key.keysym)
                                                          : SDLK_UNKNOWN;
}

bool Ui::take_back() {
  return std::exchange(backs_, false);
}

int Ui::take_page_step() {
  return std::exchange(page_step_, 0);
}

float Ui::take_wheel(Rect over) {
  return over.contains(pointer) ? std::exchange(wheel_, 0.0F) : 0;
}

std::optional<Rect> Ui::locate(std::string_view name) const {
  const auto found = std::ranges::find(widgets_, name, &Widget::name);
  return found != widgets_.end() ? std::optional(found->rect) : std::nullopt;
}

std::string_view Ui::focused_name() const {
  return focus < next_widget() ? widgets_[focus].name : std::string_view();
}

}  // namespace terrapin::game
