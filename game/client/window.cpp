#include "client/window.hpp"

#include <SDL_vulkan.h>
#include <fmt/core.h>

#include <cstdlib>
#include <string_view>

namespace terrapin::game {

Display::Display() {
  SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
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
  }
  if (!exists_) {
    SDL_Quit();  // or it would swallow Ctrl-C
  }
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

void Window::set_full_screen(bool on) {
  if (std::exchange(is_full_, on) != on) {
    SDL_SetWindowFullscreen(handle_.get(), on ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0);
  }
}

}  // namespace terrapin::game
