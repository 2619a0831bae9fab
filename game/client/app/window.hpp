#pragma once

#include <SDL.h>

#include <glm/vec2.hpp>
#include <memory>

#include "client/settings/settings.hpp"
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

/// Two thirds of the desktop at 16:9; but 1280x720 at least, as far as that fits.
glm::ivec2 window_size_for(glm::ivec2 desktop);

class Window {
 public:
  /// At the size that the user chose, or else one that suits the display.
  [[nodiscard]] static Result<Window> open(const Preferences& preferences);
  [[nodiscard]] static Result<Window> open(int width, int height);

  WindowSurface surface(bool vsync) const;
  /// In pixels; zero while it is minimised.
  glm::ivec2 size() const;
  /// How many pixels lie along one unit of the mouse's coordinates.
  float density() const;
  /// Of the display that it is on; 0 if that is not known.
  int refresh_hertz() const;
  /// In its title, for when nothing can be drawn.
  void set_warning(std::string_view warning);
  void set_full_screen(bool on);

 private:
  explicit Window(SDL_Window* handle) : handle_(handle, SDL_DestroyWindow) {}

  std::unique_ptr<SDL_Window, decltype(&SDL_DestroyWindow)> handle_;
  bool is_full_ = false;
  std::string warning_;
};

}  // namespace terrapin::game
