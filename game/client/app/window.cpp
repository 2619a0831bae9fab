#include "client/app/window.hpp"

#include <SDL_vulkan.h>
#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <string_view>

namespace terrapin::game {

Display::Display() {
  SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
  // An input method that can shows the composition itself, in fonts that have its letters.
  SDL_SetHint(SDL_HINT_IME_INTERNAL_EDITING, "1");
  SDL_SetHint(SDL_HINT_IME_SUPPORT_EXTENDED_TEXT, "1");  // or a long composition comes in pieces
#ifdef __linux__
  // Asked without a display, SDL's back ends print complaints of their own.
  if (std::getenv("DISPLAY") == nullptr && std::getenv("WAYLAND_DISPLAY") == nullptr &&
      std::getenv("SDL_VIDEODRIVER") == nullptr) {
    return;
  }
#endif
  if (SDL_Init(SDL_INIT_VIDEO) == 0) {
    const std::string_view driver = SDL_GetCurrentVideoDriver();
    exists_ = driver != "offscreen" && driver != "dummy";
    SDL_StopTextInput();  // which SDL starts by itself
  }
  if (!exists_) {
    SDL_Quit();  // or it would swallow Ctrl-C
  }
}

glm::ivec2 window_size_for(glm::ivec2 desktop) {
  constexpr glm::ivec2 shape(16, 9);
  constexpr double usual_units = 80;
  const glm::dvec2 room = glm::dvec2(desktop) / glm::dvec2(shape);
  const double most_units = std::min(room.x, room.y);
  return shape * static_cast<int>(
                     std::max({most_units * 2 / 3, std::min(usual_units, most_units * 0.9), 1.0}));
}

Result<Window> Window::open(const Preferences& preferences) {
  SDL_Rect desktop{};
  const glm::ivec2 size = preferences.is_size_chosen || SDL_GetDisplayBounds(0, &desktop) != 0
                              ? glm::ivec2(preferences.width, preferences.height)
                              : window_size_for({desktop.w, desktop.h});
  return open(size.x, size.y);
}

Result<Window> Window::open(int width, int height) {
  SDL_Window* handle =
      SDL_CreateWindow("Terrapin", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, width, height,
                       SDL_WINDOW_VULKAN | SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
  if (handle != nullptr) {
    return Window(handle);
  }
  // Most often there is no driver, and the renderer knows what to say about that.
  const std::string cause = SDL_GetError();
  return Renderer::probe().and_then(
      [&]() -> Result<Window> { return fail(fmt::format("cannot open a window: {}", cause)); });
}

WindowSurface Window::surface(bool vsync) const {
  unsigned count = 0;
  SDL_Vulkan_GetInstanceExtensions(handle_.get(), &count, nullptr);
  std::vector<const char*> extensions(count);
  SDL_Vulkan_GetInstanceExtensions(handle_.get(), &count, extensions.data());
  const auto create = [window = handle_.get()](VkInstance instance) -> Result<VkSurfaceKHR> {
    VkSurfaceKHR made = VK_NULL_HANDLE;
    if (SDL_Vulkan_CreateSurface(window, instance, &made) == SDL_FALSE) {
      return fail(fmt::format("cannot draw to the window: {}", SDL_GetError()));
    }
    return made;
  };
  return {extensions, create, vsync};
}

glm::ivec2 Window::size() const {
  glm::ivec2 size(0);
  if ((SDL_GetWindowFlags(handle_.get()) & (SDL_WINDOW_MINIMIZED | SDL_WINDOW_HIDDEN)) == 0) {
    SDL_Vulkan_GetDrawableSize(handle_.get(), &size.x, &size.y);
  }
  return size;
}

float Window::density() const {
  int units = 0;
  SDL_GetWindowSize(handle_.get(), &units, nullptr);
  return static_cast<float>(size().x) / static_cast<float>(std::max(units, 1));
}

int Window::refresh_hertz() const {
  SDL_DisplayMode mode{};
  SDL_GetDesktopDisplayMode(SDL_GetWindowDisplayIndex(handle_.get()), &mode);
  return mode.refresh_rate;
}

void Window::set_warning(std::string_view warning) {
  if (warning_ != warning) {
    warning_ = warning;
    SDL_SetWindowTitle(handle_.get(),
                       (warning.empty() ? "Terrapin" : "Terrapin: " + warning_).c_str());
  }
}

void Window::set_full_screen(bool on) {
  if (std::exchange(is_full_, on) != on) {
    SDL_SetWindowFullscreen(handle_.get(), on ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0);
  }
}

}  // namespace terrapin::game
