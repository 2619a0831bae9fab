// Keys whose meaning must not depend on the keyboard's layout.
#pragma once

#include <SDL.h>

namespace terrapin::game {

/// The key's character, for a shortcut. A layout without Latin letters has it by position, as on a
/// US keyboard, so Ctrl-C is where its users expect it.
SDL_Keycode shortcut_key(const SDL_Keysym& key);
/// The slash, and the key that has it on a US keyboard.
bool is_console_key(const SDL_Keysym& key);
/// Whether some layout types a slash with it, as German ones do with Shift-7.
bool may_type_slash(const SDL_Keysym& key);

}  // namespace terrapin::game
