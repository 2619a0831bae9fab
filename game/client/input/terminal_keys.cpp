#include "client/input/terminal_keys.hpp"

#include <algorithm>

#include "client/ui/keyboard.hpp"

namespace terrapin::game {
namespace {

using Key = Keystroke::Key;

constexpr std::array<std::pair<SDL_Keycode, Key>, 15> named_keys{{
    {SDLK_RETURN, Key::enter},
    {SDLK_KP_ENTER, Key::enter},
    {SDLK_TAB, Key::tab},
    {SDLK_BACKSPACE, Key::backspace},
    {SDLK_ESCAPE, Key::escape},
    {SDLK_UP, Key::up},
    {SDLK_DOWN, Key::down},
    {SDLK_LEFT, Key::left},
    {SDLK_RIGHT, Key::right},
    {SDLK_INSERT, Key::insert},
    {SDLK_DELETE, Key::erase},
    {SDLK_HOME, Key::home},
    {SDLK_END, Key::end},
    {SDLK_PAGEUP, Key::page_up},
    {SDLK_PAGEDOWN, Key::page_down},
}};

// The right Alt makes letters on many layouts, so only the left is a modifier.
Result<> press(Terminal& terminal, SDL_Keysym key) {
  key.sym = shortcut_key(key);
  Keystroke stroke{.shift = (key.mod & KMOD_SHIFT) != 0,
                   .alt = (key.mod & KMOD_LALT) != 0,
                   .control = (key.mod & KMOD_CTRL) != 0};
  const auto* named = std::ranges::find(named_keys, key.sym, &std::pair<SDL_Keycode, Key>::first);
  if (named != named_keys.end()) {
    stroke.key = named->second;
  } else if (key.sym >= SDLK_F1 && key.sym <= SDLK_F12) {
    stroke.key = Key::function;
    stroke.value = key.sym - SDLK_F1 + 1;
  } else if (stroke.control && stroke.shift && key.sym == SDLK_v) {
    return terminal.paste(
        std::unique_ptr<char, decltype(&SDL_free)>(SDL_GetClipboardText(), SDL_free).get());
  } else if ((stroke.control || stroke.alt) && key.sym >= ' ' && key.sym <= '~') {
    const bool is_letter = key.sym >= 'a' && key.sym <= 'z';
    stroke.value = key.sym - (is_letter && stroke.shift ? 'a' - 'A' : 0);
    stroke.value = stroke.control && (key.sym == '/' || key.sym == '-') ? '_' : stroke.value;
  } else {
    return {};  // it comes as text
  }
  terminal.press(stroke);
  return {};
}

}  // namespace

Result<> send_to(Terminal& terminal, const SDL_Event& event) {
  if (event.type == SDL_TEXTINPUT) {
    terminal.type(event.text.text);
  }
  return event.type == SDL_KEYDOWN ? press(terminal, event.key.keysym) : Result<>();
}

}  // namespace terrapin::game
