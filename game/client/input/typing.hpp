// The keyboard as a typewriter: on a sign, and in the console.
#pragma once

#include <SDL.h>

#include <string>
#include <vector>

#include "terrapin/voxel/coords.hpp"

namespace terrapin::game {

class Client;
class Console;

/// Letters, Backspace, Ctrl-Backspace and Ctrl-V. False for any other event.
bool edit_text(std::string& text, const SDL_Event& event);

/// Each key goes straight to the sign, where others see it. False once the
/// player has finished.
bool type_on_sign(Client& client, BlockPos sign, const SDL_Event& event);

/// Up and Down go through its history, and Tab completes a word.
class ConsoleLine {
 public:
  void open();
  /// True once the line has been entered.
  bool handle(const Console& console, const SDL_Event& event);

  const std::string& text() const { return text_; }
  /// What the last Tab found, if that was several words.
  const std::string& choices() const { return choices_; }

 private:
  void complete(const Console& console);

  std::string text_;
  std::string choices_;
  std::vector<std::string> history_;
  std::size_t recalled_ = 0;
};

}  // namespace terrapin::game
