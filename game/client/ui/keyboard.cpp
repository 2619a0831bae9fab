#include "client/ui/keyboard.hpp"

#include <string_view>

namespace terrapin::game {

SDL_Keycode shortcut_key(const SDL_Keysym& key) {
  // From SDL_SCANCODE_A on; the spaces stand for keys that are no characters.
  constexpr std::string_view us_keys = "abcdefghijklmnopqrstuvwxyz1234567890     -=[]\\\\;'`,./";
  const auto is_foreign = [](SDL_Keycode code) {
    return code > '~' + 1 && (code & SDLK_SCANCODE_MASK) == 0;
  };
  // Such a layout may have punctuation where a letter would be, as Greek has on Q.
  const bool goes_by_position =
      is_foreign(key.sym) ||
      (key.scancode <= SDL_SCANCODE_Z && is_foreign(SDL_GetKeyFromScancode(SDL_SCANCODE_C)));
  const int index = key.scancode - SDL_SCANCODE_A;
  return goes_by_position && index >= 0 && index < std::ssize(us_keys) ? us_keys[index] : key.sym;
}

bool is_console_key(const SDL_Keysym& key) {
  return key.sym == SDLK_SLASH || key.sym == SDLK_KP_DIVIDE || key.scancode == SDL_SCANCODE_SLASH;
}

bool may_type_slash(const SDL_Keysym& key) {
  const bool is_modified = (key.mod & (KMOD_SHIFT | KMOD_RALT | KMOD_MODE)) != 0;
  const bool is_digit_or_mark =
      key.scancode >= SDL_SCANCODE_1 && key.scancode <= SDL_SCANCODE_SLASH && key.sym > SDLK_SPACE;
  return is_modified && is_digit_or_mark;
}

}  // namespace terrapin::game
