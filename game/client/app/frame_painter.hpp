// Draws the window: the world, and the interface over it.
#pragma once

#include <chrono>
#include "client/app/interface.hpp"
#include "client/app/window.hpp"
#include "client/app/window_quality.hpp"
#include "client/commands/console.hpp"
#include "client/hud/details.hpp"
#include "client/hud/hud.hpp"
#include "client/hud/loading.hpp"
#include "client/scene/scene_builder.hpp"

namespace terrapin::game {

/// It borrows all that it is given.
class FramePainter {
 public:
  using Watch = std::chrono::steady_clock;

  FramePainter(Renderer& renderer, const Window& window, Interface& interface)
      : quality(renderer.is_software()),
        renderer_(renderer),
        window_(window),
        interface_(interface) {}

  /// For a world that has just been opened.
  void begin(std::string world_name);
  /// It also streams the land. `seconds` have passed since the last frame, and this one began at
  /// `frame_start`.
  [[nodiscard]] Result<> draw(Console& console, double seconds, Watch::time_point frame_start);
  /// What shows while a world opens.
  [[nodiscard]] Result<> draw_curtain(const Client& client, std::string world_name);
  /// A small one of the player's view, for the Worlds screen. If that fails, the last one stays.
  void save_world_picture(Client& client);
  /// For the command `shot`.
  [[nodiscard]] Result<> take_shot(Client& client, const std::filesystem::path& path);

  /// Whether the next picture would differ from the last, though nothing is touched.
  bool is_changing(const Client& client) const;
  void note_played_frame(double seconds) { details_.note_frame(seconds); }
  std::uint64_t pictures() const { return pictures_; }

  WindowQuality quality;
  /// Said once the land has loaded, or it would be gone before the player looks.
  std::string first_warning;

 private:
  void draw_hud(const Console& console, const Camera& camera, const DrawList& terrain);
  void tell_of_troubles(const Client& client, Rect& room, double seconds);
  void draw_interface(Console& console, double seconds);
  void tell_of_loading(const Client& client, const DrawList& terrain, double seconds);
  void save_screenshot(Frame picture);

  Renderer& renderer_;
  const Window& window_;
  Interface& interface_;
  SceneBuilder scene_builder_;
  Hud hud_;
  Loading loading_;
  Details details_;
  bool shows_trouble_ = false;
  double seconds_waited_ = 0;  // for the server, on end
  int detail_cuts_ = 0;
  std::uint64_t pictures_ = 0;
};

}  // namespace terrapin::game
