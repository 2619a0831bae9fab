#include "client/ui/text_input.hpp"

#include <utility>

#include "client/ui/widgets.hpp"

namespace terrapin::game {

TextInput::TextInput(std::function<bool(const SDL_Event&)> may_start_typing)
    : may_start_typing_(std::move(may_start_typing)) {
  SDL_AddEventWatch(watch, this);
}

TextInput::~TextInput() {
  SDL_DelEventWatch(watch, this);
}

// Other kinds of event may come on other threads.
int TextInput::watch(void* self, SDL_Event* event) {
  const bool is_press =
      (event->type == SDL_KEYDOWN && event->key.repeat == 0) || event->type == SDL_MOUSEBUTTONDOWN;
  if (is_press && SDL_IsTextInputActive() == SDL_FALSE &&
      static_cast<TextInput*>(self)->may_start_typing_(*event)) {
    SDL_StartTextInput();
  }
  return 0;
}

bool TextInput::handle(const SDL_Event& event) {
  const bool is_shortcut = event.type == SDL_KEYDOWN && (event.key.keysym.mod & KMOD_CTRL) != 0;
  if (std::exchange(follows_shortcut_, is_shortcut) && event.type == SDL_TEXTINPUT) {
    return false;
  }
  if (event.type == SDL_TEXTEDITING) {
    composition_ = event.edit.text;
  } else if (event.type == SDL_TEXTEDITING_EXT) {
    composition_ = event.editExt.text;
    SDL_free(event.editExt.text);
  } else if (event.type == SDL_TEXTINPUT) {
    composition_.clear();
  }
  return true;
}

void TextInput::follow(bool is_typing) {
  const bool is_on = SDL_IsTextInputActive() == SDL_TRUE;
  // Stopping would throw away what has been typed ahead, while a command ran.
  if (is_typing && !is_on) {
    SDL_StartTextInput();
  } else if (!is_typing && is_on && SDL_HasEvents(SDL_KEYDOWN, SDL_TEXTINPUT) == SDL_FALSE) {
    SDL_StopTextInput();
  }
  if (!is_typing) {
    composition_.clear();
  }
}

void TextInput::draw(Canvas& canvas, glm::vec2 caret, float window_units_a_point) {
  const glm::vec2 size = canvas.measure(composition_) + glm::vec2(8, 6);
  const glm::vec2 corner(std::min(caret.x, canvas.area().high.x - size.x), caret.y - size.y / 2);
  const Rect box{corner, corner + size};
  if (!composition_.empty()) {
    canvas.fill(box, {40, 58, 64, 255}, 4);
    canvas.text(box.middle(), composition_, {ink, centred});
    canvas.fill({box.at(0, 1) + glm::vec2(4, -3), box.high - glm::vec2(4, 1)}, accent);
  }
  const glm::ivec2 low(box.low * window_units_a_point);
  const glm::ivec2 span(size * window_units_a_point);
  if (const SDL_Rect place{low.x, low.y, span.x, span.y};
      SDL_RectEquals(&place, &place_) == SDL_FALSE) {
    place_ = place;
    SDL_SetTextInputRect(&place_);
  }
}

}  // namespace terrapin::game
