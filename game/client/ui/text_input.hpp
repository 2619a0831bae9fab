// The system's text input. It is on only while the player types, since an input method would take
// W, A, S and D for the start of a word.
#pragma once

#include <SDL.h>

#include <functional>
#include <string>

#include "client/ui/canvas.hpp"

namespace terrapin::game {

class TextInput {
 public:
  /// `may_start_typing` is asked of each press as it arrives, ahead of the frame that will handle
  /// it. Otherwise the letters that follow it within that frame would be lost.
  explicit TextInput(std::function<bool(const SDL_Event&)> may_start_typing);
  ~TextInput();
  TextInput(const TextInput&) = delete;
  TextInput& operator=(const TextInput&) = delete;

  /// Keeps track of what an input method is composing. False for an event to ignore: the letter
  /// that a layout such as the Russian one sends along with a Ctrl shortcut.
  bool handle(const SDL_Event& event);
  /// Call once the frame's events have been handled.
  void follow(bool is_typing);
  /// Has the input method put its window at the caret, and shows the composition if that does not.
  void draw(Canvas& canvas, glm::vec2 caret, float window_units_a_point);

  const std::string& composition() const { return composition_; }

 private:
  static int watch(void* self, SDL_Event* event);

  std::function<bool(const SDL_Event&)> may_start_typing_;
  std::string composition_;
  SDL_Rect place_{};
  bool follows_shortcut_ = false;
};

}  // namespace terrapin::game
