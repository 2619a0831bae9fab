// What is drawn over the world.
#pragma once

#include <string>

#include "client/canvas.hpp"
#include "client/icons.hpp"
#include "client/typing.hpp"

namespace terrapin::game {

/// What the HUD shows that the game does not know.
struct HudState {
  bool paused = false;
  bool details = false;
  bool writing = false;                       ///< On a sign.
  const ConsoleLine* console_line = nullptr;  ///< Null unless the console is open.
  std::string_view device_name;
  double frame_seconds = 0;
};

class Hud {
 public:
  static Result<Hud> create(const Game& game, Renderer& renderer);

  /// Shows a message for a while.
  void say(std::string_view message, bool is_error = false);
  /// Valid until the next call.
  Overlay draw(const Game& game, const DrawList& drawn, const HudState& state, glm::ivec2 pixels);

 private:
  Hud(Canvas canvas, IconSheet icons, TextureId icon_texture);

  void draw_crosshair(const Game& game);
  void draw_hotbar(const Game& game);
  void draw_messages(const Game& game, const HudState& state);
  void draw_details(const Game& game, const DrawList& drawn, const HudState& state);

  Canvas canvas_;
  IconSheet icons_;
  TextureId icon_texture_;
  double age_seconds_ = 0;
  double mean_frame_seconds_ = 0;
  BlockId held_ = air;
  double held_since_ = 0;
  std::string message_;
  bool message_is_error_ = false;
  double message_until_ = 0;
};

/// The list of controls, with keys named as this keyboard's layout has them.
void draw_pause_card(Canvas& canvas);

}  // namespace terrapin::game
