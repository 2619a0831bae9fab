#pragma once

#include <SDL.h>

#include "terminal/terminal.hpp"

namespace terrapin::game {

/// Passes on a key or typed text. Ctrl-Shift-V pastes.
[[nodiscard]] Result<> send_to(Terminal& terminal, const SDL_Event& event);

}  // namespace terrapin::game
