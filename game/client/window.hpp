#pragma once

#include <SDL.h>

#include <glm/vec2.hpp>
#include <memory>

#include "terrapin/render/renderer.hpp"

namespace terrapin::game {

/// SDL, for as long as it lives.
class Display {
 public:
  Display();
  ~Display() { SDL_Quit(); }
  Display(const Display&) = delete;
  Display& operator=(const Display&) = delete;

  /// False over ssh, in a container, and so on.
  bool exists() const { return exists_; }

 private:
  bool exists_ = false;
};

class Window {
 public:
  static Result<Window> open(int width, int height);

  WindowSurface surface(bool vsync) const;
  /// In pixels; zero while it is minimised.
  glm::ivec2 size() const;
  /// How many pixels lie along one unit of the mouse's coordinates.
  float density() const;
  void set_full_screen(bool on);

 private:
  explicit Window(SDL_Window* handle) : handle_(handle, SDL_DestroyWindow) {}

  std::unique_ptr<SDL_Window, decltype(&SDL_DestroyWindow)> handle_;
  bool is_full_ = false;
};

}  // namespace terrapin::game
